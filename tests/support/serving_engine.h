#pragma once

#include "tests/support/fixture.h"
#include "tests/support/trace_events.h"

// A made-up capture of vLLM on Ascend, in torch_npu's text export. The names of its ranges, operators and runtime calls
// and their order follow the source of vllm-ascend and torch_npu. Times are microseconds.
namespace npulens::fixture {

struct EngineTurn {
    enum Mode { Eager, Pieces, Graph };

    int decodes = 8; ///< Requests that get one token each.
    int prompt = 0;  ///< The tokens of one more request, which is prefilled.
    Mode mode = Graph;
    int graphTokens = 0; ///< The size to which its graph pads it; 0 for none.
    int guesses = 0;     ///< Speculative tokens of each decoding request, which a draft layer behind the pass makes.
    int product = 100;   ///< The duration of each matmul in the layers.
    int scheduling = 300;

    int tokens() const { return decodes * (1 + guesses) + prompt; }
    int requests() const { return decodes + (prompt > 0 ? 1 : 0); }
};

class ServingEngine {
public:
    static constexpr int layers = 4;
    static constexpr int small = 10;      ///< The duration of every kernel that is no matmul of a layer.
    static constexpr int latency = 2;     ///< From a launch to its kernel.
    static constexpr int launchGap = 20;  ///< Before each kernel of a layer that is launched alone.
    static constexpr int graphStart = 15; ///< From the launch of a whole graph to its first kernel.
    static constexpr int updateWait = 30; ///< Before each attention kernel of a whole graph.
    static constexpr int sampleGap = 50;  ///< Before the sampler's kernel.
    static constexpr int bookkeeping = 70;

    bool marksPasses = true;
    bool hasShapes = true;

    static int deviceTimeOf(const EngineTurn& turn) { return layers * (4 * turn.product + 5 * small) + 5 * small; }

    ServingEngine& run(const EngineTurn& turn, int times = 1) {
        for (int index = 0; index < times; ++index)
            runOnce(turn);
        return *this;
    }

    /// The host builds the whole graph for that many tokens, and no kernel runs.
    ServingEngine& build(int tokens) {
        call("aclmdlRICaptureBegin", m_now += 10);
        for (const Work& work : modelOf({.decodes = tokens}))
            launch(work, m_now += 10);
        call("aclmdlRICaptureEnd", m_now += 10);
        return *this;
    }

    QString write(const QString& folder) const {
        const QString results = folder + "/engine_ascend_pt/ASCEND_PROFILER_OUTPUT/";
        writeFile(results + "kernel_details.csv", kernelTable());
        QJsonArray events = m_events;
        events << QJsonObject{{"ph", "M"},
                              {"name", "process_name"},
                              {"pid", hardware},
                              {"args", QJsonObject{{"name", "Ascend Hardware"}}}};
        writeFile(results + "trace_view.json", QJsonDocument(events).toJson(QJsonDocument::Compact));
        return folder;
    }

    QByteArray kernelTable() const { return m_table.toUtf8(); }

private:
    static constexpr int host = 100;
    static constexpr int runtime = 200;
    static constexpr int hardware = 300;
    static constexpr qint64 noGraph = 4'294'967'295;

    struct Work {
        QString type;
        QString inputs;
        QString output;
        int duration = small;
        QString dtypes{};

        QString operatorName() const { return "aclnn" + type; }
        QString name() const { return operatorName() + '_' + type; }
        bool attends() const { return type == "FusedInferAttentionScore"; }
    };

    static Work productOf(int rows, int inner, int columns, int duration) {
        return {"MatMulV2", QString("%1,%2;%3,%2").arg(rows).arg(inner).arg(columns),
                QString("%1,%2").arg(rows).arg(columns), duration};
    }

    static std::vector<Work> layerOf(const EngineTurn& turn) {
        const int rows = std::max(turn.graphTokens, turn.tokens());
        const bool isPadded = turn.mode == EngineTurn::Graph && turn.graphTokens > 0;
        const QString hidden = QString("%1,1024").arg(rows);
        const QString heads = QString("%1,8,128").arg(isPadded ? rows : turn.tokens());
        const Work norm{"AddRmsNorm", hidden + ';' + hidden + ";1024", hidden};
        return {norm,
                productOf(rows, 1024, 3072, turn.product),
                {"ReshapeAndCacheNdKernel", heads + ';' + heads + ";900,128,8,128;900,128,8,128", "900,128,8,128"},
                {"FusedInferAttentionScore",
                 heads + ";900,128,1024;900,128,1024" + QString(12, ';') +
                     QString("%1,64").arg(isPadded ? rows : turn.requests()),
                 heads, small, "DT_BF16;DT_BF16;DT_BF16" + QString(";DT_UNDEFINED").repeated(11) + ";INT32"},
                productOf(rows, 1024, 1024, turn.product),
                norm,
                productOf(rows, 1024, 8192, turn.product),
                {"SwiGlu", QString("%1,8192").arg(rows), QString("%1,4096").arg(rows)},
                productOf(rows, 4096, 1024, turn.product)};
    }

    static std::vector<Work> modelOf(const EngineTurn& turn, int depth = layers) {
        const QString rows = QString::number(std::max(turn.graphTokens, turn.tokens()));
        std::vector<Work> all{{"GatherV2", "32000,1024;" + rows, rows + ",1024"}};
        for (int layer = 0; layer < depth; ++layer)
            std::ranges::copy(layerOf(turn), std::back_inserter(all));
        all.push_back(layerOf(turn).front());
        return all;
    }

    void range(const QString& name, int start, int end) {
        m_events << traceSlice("cpu_op", name, host, 1, start, end - start);
    }
    void call(const QString& name, int time) {
        m_events << traceSlice({}, "AscendCL@" + name, runtime, 1, time, 1, {{"level", "acl"}});
    }

    void launch(const Work& work, int time) {
        m_events << traceSlice("cpu_op", work.operatorName(), host, 1, time - 1, 3,
                               {{"Call stack", "/srv/model.py(7): run" + work.type + ";\r\n/srv/serve.py(3): main"}})
                 << traceSlice({}, "Node@launch", runtime, 1, time, 1,
                               {{"level", "node"}, {"item_id", work.name()}, {"connection_id", ++m_connection}});
    }

    /// Nothing ties a replayed kernel to the host.
    void execute(const Work& work, int gap, qint64 graph = noGraph) {
        m_now += gap;
        const QString core = work.type == "MatMulV2" ? "AI_CORE" : work.attends() ? "MIX_AIC" : "AI_VECTOR_CORE";
        QJsonObject arguments{{"Model Id", graph}, {"Task Type", core}};
        if (graph == noGraph) {
            launch(work, m_now - (gap > 0 ? latency : 2 * latency));
            arguments["connection_id"] = m_connection;
        }
        m_events << traceSlice({}, work.name(), hardware, 2, m_now, work.duration, arguments);
        const QString dtypes =
            work.dtypes.isEmpty() ? QStringList(work.inputs.count(';') + 1, "DT_BF16").join(';') : work.dtypes;
        m_table += QString("0,%1,2,%2,%3,%4,%5,%6,")
                       .arg(graph)
                       .arg(work.name(), work.type, core)
                       .arg(m_now)
                       .arg(work.duration) +
                   (hasShapes ? QString(R"("""%1""",%2,"""%3""",DT_BF16)").arg(work.inputs, dtypes, work.output)
                              : "N/A,N/A,N/A,N/A") +
                   '\n';
        m_now += work.duration;
    }

    /// The host launches the graph first, and then gives each attention kernel this pass's lengths.
    void replayWhole(const EngineTurn& turn) {
        const qint64 graph = std::max(turn.graphTokens, turn.tokens());
        call("aclmdlRIExecuteAsync", m_now);
        int updated = m_now + 2;
        m_now += graphStart;
        for (const Work& work : modelOf(turn)) {
            if (work.attends()) {
                call("aclmdlRICaptureTaskUpdateBegin", updated + 1);
                updated = m_now + updateWait;
                call("aclmdlRICaptureTaskUpdateEnd", updated - 1);
            }
            execute(work, work.attends() ? updateWait : 0, graph);
        }
    }

    void runModel(const EngineTurn& turn) {
        if (turn.mode == EngineTurn::Graph) {
            replayWhole(turn);
            return;
        }
        qint64 piece = 1000;
        bool opensPiece = true;
        for (const Work& work : modelOf(turn)) {
            if (turn.mode == EngineTurn::Eager || work.attends()) {
                execute(work, launchGap);
                opensPiece = true;
                continue;
            }
            if (opensPiece) {
                call("aclmdlRIExecuteAsync", m_now);
                ++piece;
            }
            execute(work, std::exchange(opensPiece, false) ? graphStart : 0, piece);
        }
    }

    void runOnce(const EngineTurn& turn) {
        const int start = m_now;
        range("schedule: allocate_slots", start, start + 40);
        execute({"Cast", "64", "64"}, turn.scheduling);
        range("prepare input", start + 51, m_now - 1);
        const int forward = m_now;
        runModel(turn);
        range("forward", forward, m_now - 8);
        const int logits = turn.decodes * (1 + turn.guesses) + (turn.prompt > 0 ? 1 : 0);
        execute(productOf(logits, 1024, 32000, small), 0);
        if (marksPasses)
            range(QString("execute_context_%1(%2)_generation_%3(%4)")
                      .arg(turn.requests() - turn.decodes)
                      .arg(turn.prompt)
                      .arg(turn.decodes)
                      .arg(turn.tokens() - turn.prompt),
                  start + 50, m_now - 1);
        const int sampling = m_now;
        execute({"ArgMaxV2", QString("%1,32000").arg(logits), QString::number(logits)}, sampleGap);
        for (int guess = 0; guess < turn.guesses; ++guess) {
            for (const Work& work : modelOf({.decodes = turn.decodes, .product = small}, 1))
                execute(work, 0);
            execute(productOf(turn.decodes, 1024, 32000, small), 0);
        }
        range("sample_token", sampling, m_now += bookkeeping);
    }

    int m_now = 1'000'000;
    int m_connection = 0;
    QJsonArray m_events;
    QString m_table =
        "Device_id,Model ID,Stream ID,Name,Type,Accelerator Core,Start Time(us),Duration(us),Input Shapes,"
        "Input Data Types,Output Shapes,Output Data Types\n";
};

} // namespace npulens::fixture
