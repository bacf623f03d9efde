#include "tests/support/sample/sample.h"

#include <QHash>

#include <numeric>
#include <random>
#include <stdexcept>

namespace npulens::fixture::sample {
namespace {

// The sizes at the top of train.py.
constexpr qint64 hidden = 2048;
constexpr qint64 heads = 16;
constexpr qint64 wide = 5632;
constexpr qint64 vocabulary = 32'000;
constexpr qint64 tokens = 4096;
constexpr qint64 layerParameters = 4 * hidden * hidden + 3 * hidden * wide;

// Bytes in a nanosecond are GB/s.
constexpr qint64 memoryRate = 1250;
constexpr qint64 hccsRate = 20;
constexpr qint64 rdmaRate = 23;
constexpr qint64 kernelStartUp = 3'000;
constexpr qint64 transferStartUp = 15'000;

const QStringList& scriptLines() {
    static const QStringList lines = QString(readFile(NPULENS_SOURCE_DIR "/resources/sample/train.py")).split('\n');
    return lines;
}

Task cubeKernel(Task task, double flops, double shareOfPeak) {
    task.flops = flops;
    task.work = kernelStartUp + qRound64(flops / peakFlops / shareOfPeak * 1e9);
    return task;
}

/// Multiplies rows x inner by inner x columns.
Task matmul(qint64 rows, qint64 inner, qint64 columns, double shareOfPeak) {
    return cubeKernel(
        {"aclnnMatmul", "MatMulV3", "AI_CORE", {{{rows, inner}}, {{inner, columns}}}, {{{rows, columns}}}},
        2.0 * static_cast<double>(rows * inner * columns), shareOfPeak);
}

/// It takes as long as its tensors take to move.
Task vectorKernel(const QString& type, std::vector<Tensor> inputs, std::vector<Tensor> outputs) {
    Task task{"aclnn" + type, type, "AI_VECTOR_CORE", std::move(inputs), std::move(outputs)};
    qint64 bytes = 0;
    for (const auto* tensors : {&task.inputs, &task.outputs})
        for (const Tensor& tensor : *tensors)
            bytes += tensor.bytes();
    task.work = kernelStartUp + bytes / memoryRate;
    return task;
}

Task maskedAssignment(const Tensor& target, qint64 duration) {
    return {.api = "aclnnIndexPutImpl",
            .type = "IndexPut",
            .core = "AI_CPU",
            .inputs = {target, {{tokens}, "BOOL"}, {{1}, target.dtype}},
            .outputs = {target},
            .work = duration};
}

Task transfer(Group group, qint64 bytes) {
    group.size = static_cast<double>(bytes) / 1e6;
    return {.api = group.operatorType == "allReduce" ? "HcclAllreduce" : "HcclBatchSendRecv",
            .type = "hcom_" + group.operatorType + '_',
            .core = "COMMUNICATION",
            .work = transferStartUp + bytes / (group.transport == "HCCS" ? hccsRate : rdmaRate),
            .group = std::move(group)};
}

/// Follows train.py function by function, and notes each operator with the stack that it would have.
class ScriptRun {
public:
    explicit ScriptRun(int rank) : m_rank(rank), m_random(rank + 1) {
        for (m_step = firstStep; m_step < firstStep + steps; ++m_step)
            within({Scope::Annotation, "ProfilerStep#" + QString::number(m_step)}, [this] { trainStep(); });
    }

    const Program& program() const { return m_program; }

private:
    using Body = std::function<void()>;
    /// The backward operators of one micro-batch, in the order of their forward ones.
    using Tape = std::vector<Operator>;

    static int definitionAbove(int line) {
        while (!scriptLines()[line - 1].trimmed().startsWith("def "))
            --line;
        return line;
    }

    static QString frame(int line) {
        const QString function = scriptLines()[definitionAbove(line) - 1].trimmed().mid(4).section('(', 0, 0);
        return QString("train.py(%1): %2").arg(line).arg(function);
    }

    static QString ownFrame(const char* code) { return "/synthetic/sample/" + frame(lineOf(code)); }
    static QString torchFrame(const char* place) { return QString("/opt/lib/python3.11/site-packages/torch/") + place; }

    void within(Scope scope, const Body& body) {
        m_scopes.push_back(std::move(scope));
        body();
        m_scopes.pop_back();
    }

    void below(const QStringList& frames, const Body& body) {
        const QStringList outer = std::exchange(m_stack, frames + m_stack);
        body();
        m_stack = outer;
    }

    void callFunction(const char* code, const char* function, const Body& body) {
        within({Scope::Function, frame(lineOf(QString("def ") + function))}, [&] { below({ownFrame(code)}, body); });
    }

    void callModule(const char* code, const QString& type, int instance, const Body& body) {
        within({Scope::Module, type + '_' + QString::number(instance)}, [&] {
            below({torchFrame("nn/modules/module.py(1762): _call_impl"), ownFrame(code)}, body);
        });
    }

    Operator& add(Operator made) {
        // The engine's output is fixed by the standard; that of the distributions is not.
        for (Task& task : made.tasks)
            if (!task.group)
                task.work = task.work * static_cast<int>(980 + m_random() % 41) / 1000;
        made.step = m_step;
        made.scopes = m_scopes;
        return m_program.emplace_back(std::move(made));
    }

    Operator& run(const QString& frame, const QString& name, std::vector<Task> tasks = {}) {
        return add({.name = name, .tasks = std::move(tasks), .stack = QStringList{frame} + m_stack});
    }

    /// Gives the last operator a backward one.
    void gradientBy(const QString& name, std::vector<Task> tasks) {
        m_tapes.back().push_back(
            {.name = name, .tasks = std::move(tasks), .forward = static_cast<int>(m_program.size()) - 1});
    }

    void linear(const char* code, int instance, qint64 from, qint64 to) {
        callModule(code, "Linear", instance, [&] {
            run(torchFrame("nn/modules/linear.py(125): forward"), "aten::linear", {matmul(tokens, from, to, 0.86)});
            gradientBy("MmBackward0", {matmul(tokens, to, from, 0.83), matmul(to, tokens, from, 0.78)});
        });
    }

    void norm(const char* code) {
        const Tensor scale{{hidden}};
        const Tensor spread{{tokens, 1}, "FLOAT"};
        run(ownFrame(code), "npu::npu_rms_norm", {vectorKernel("RmsNorm", {m_states, scale}, {m_states, spread})});
        gradientBy("NpuRmsNormBackward0",
                   {vectorKernel("RmsNormGrad", {m_states, m_states, spread, scale}, {m_states, scale}), residual()});
    }

    Task residual() const { return vectorKernel("Add", {m_states, m_states}, {m_states}); }

    void attention(int layer) {
        const Tensor part{{tokens, 1, hidden}};
        const Tensor absent;
        const Tensor mask{{2048, 2048}, "BOOL"};
        const Tensor statistics{{1, heads, tokens, 8}, "FLOAT"};
        const double visiblePairs = tokens * (tokens + 1) / 2.0;
        linear("self.qkv(states)", 4 * layer, hidden, 3 * hidden);
        run(ownFrame("npu_fusion_attention"), "npu::npu_fusion_attention",
            {cubeKernel({"aclnnFlashAttentionScore",
                         "FlashAttentionScore",
                         "MIX_AIC",
                         {part, part, part, absent, absent, absent, mask},
                         {statistics, statistics, absent, part}},
                        4 * visiblePairs * hidden, 0.36)});
        gradientBy("NpuFusionAttentionBackward0",
                   {cubeKernel({"aclnnFlashAttentionScoreGrad",
                                "FlashAttentionScoreGrad",
                                "MIX_AIC",
                                {part, part, part, part, mask, statistics, statistics, absent, part},
                                {part, part, part}},
                               10 * visiblePairs * hidden, 0.32)});
        linear("self.out(mixed", 4 * layer + 1, hidden, hidden);
    }

    void mlp(int layer) {
        const Tensor both{{tokens, 2 * wide}};
        const Tensor gated{{tokens, wide}};
        linear("self.up(states)", 4 * layer + 2, hidden, 2 * wide);
        run(ownFrame("npu_swiglu"), "npu::npu_swiglu", {vectorKernel("SwiGlu", {both}, {gated})});
        gradientBy("NpuSwigluBackward0", {vectorKernel("SwiGluGrad", {gated, both}, {both})});
        linear("self.down(gated)", 4 * layer + 3, wide, hidden);
    }

    void block(int layer) {
        norm("self.scales[0]");
        callModule("self.attention(normed)", "Attention", layer, [&] { attention(layer); });
        run(ownFrame("self.attention(normed)"), "aten::add", {residual()});
        norm("self.scales[1]");
        callModule("self.mlp(normed)", "MLP", layer, [&] { mlp(layer); });
        run(ownFrame("self.mlp(normed)"), "aten::add", {residual()});
    }

    void embedding() {
        const Tensor table{{vocabulary, hidden}};
        Task lookUp = vectorKernel("GatherV2", {m_states}, {m_states});
        lookUp.inputs = {table, m_ids};
        run(torchFrame("nn/modules/sparse.py(190): forward"), "aten::embedding", {lookUp});
        gradientBy("EmbeddingBackward0", {vectorKernel("EmbeddingDenseGradV2", {m_states, m_ids}, {table})});
    }

    void transformer() {
        if (isFirstStage())
            callModule("self.embedding(inputs)", "Embedding", 0, [this] { embedding(); });
        for (int layer = 0; layer < layersPerStage; ++layer)
            callModule("block(states)", "Block", layer, [&] { block(layer); });
        if (isFirstStage())
            return;
        run(ownFrame("states[padding] = 0"), "aten::index_put_", {maskedAssignment(m_states, 4'700'000)});
        gradientBy("IndexPutBackward0", {maskedAssignment(m_states, 3'900'000)});
        linear("self.head(states)", 4 * layersPerStage, hidden, vocabulary);
    }

    void weightedLoss() {
        const Tensor logits{{tokens, vocabulary}};
        const Tensor floats{logits.shape, "FLOAT"};
        const Tensor losses{{tokens}, "FLOAT"};
        const Tensor weights{{tokens}, "DOUBLE"};
        const Tensor number{{1}, "FLOAT"};
        const QString assignment = ownFrame("weights[labels == END_OF_TEXT]");
        run(assignment, "aten::eq", {vectorKernel("Equal", {m_ids, {{1}, "INT64"}}, {{{tokens}, "BOOL"}})});
        run(assignment, "aten::index_put_", {maskedAssignment(weights, 420'000)});

        run(ownFrame("F.cross_entropy"), "aten::to", {vectorKernel("Cast", {logits}, {floats})});
        gradientBy("ToCopyBackward0", {vectorKernel("Cast", {floats}, {logits})});
        below({ownFrame("F.cross_entropy")}, [&] {
            const QString library = torchFrame("nn/functional.py(3494): cross_entropy");
            run(library, "aten::log_softmax", {vectorKernel("LogSoftmaxV2", {floats}, {floats})});
            gradientBy("LogSoftmaxBackward0", {vectorKernel("LogSoftmaxGrad", {floats, floats}, {floats})});
            // It reads only one value of each row.
            Task pick = vectorKernel("NLLLoss", {losses, m_ids}, {losses});
            pick.inputs.front() = floats;
            run(library, "aten::nll_loss", {pick});
            gradientBy("NllLossBackward0", {vectorKernel("NLLLossGrad", {losses, m_ids}, {floats})});
        });

        const QString mean = ownFrame("losses * weights.float()");
        run(mean, "aten::to", {{"aclnnInplaceCopy", "Cast", "AI_CPU", {weights}, {losses}, 0, 95'000}});
        run(mean, "aten::mul", {vectorKernel("Mul", {losses, losses}, {losses})});
        gradientBy("MulBackward0", {vectorKernel("Mul", {losses, losses}, {losses})});
        run(mean, "aten::mean", {vectorKernel("ReduceMean", {losses}, {number})});
    }

    void forward() {
        m_tapes.emplace_back();
        within({Scope::Range, "forward"}, [this] {
            callModule(isFirstStage() ? "outputs.append(model" : "logits = model(", "Transformer", 0,
                       [this] { transformer(); });
            if (!isFirstStage())
                callFunction("loss = weighted_loss(", "weighted_loss", [this] { weightedLoss(); });
        });
    }

    /// Of the oldest micro-batch that is still waiting for it.
    void backward() {
        within({Scope::Range, "backward"}, [this] {
            within({Scope::Function, "torch/_tensor.py(592): backward"}, [this] {
                for (Tape& tape = m_tapes.front(); !tape.empty(); tape.pop_back())
                    add(tape.back());
            });
        });
        m_tapes.erase(m_tapes.begin());
    }

    void exchange(const char* code) {
        callFunction(code, "exchange", [this] {
            run(ownFrame("dist.batch_isend_irecv"), "c10d::batch_isend_irecv",
                {transfer(acrossStages("pp", "batchSendRecv"), m_states.bytes())});
            run(ownFrame("torch.npu.synchronize()"), "npu::synchronize").waitsForDevice = true;
        });
    }

    void runFirstStage() {
        for (int index = 0; index <= microBatches; ++index) {
            if (index < microBatches)
                forward();
            exchange("gradient = exchange(");
            if (index > 0)
                backward();
        }
    }

    void runLastStage() {
        exchange("states = exchange(None");
        for (int index = 0; index < microBatches; ++index) {
            forward();
            backward();
            exchange("states = exchange(states.grad");
        }
    }

    void update() {
        const int first = m_rank / replicas * replicas;
        const Group sameStage{"group_name_" + QString::number(1 + first / replicas), "dp", {first, first + 1}};
        std::vector<Tensor> buckets(layersPerStage, {{layerParameters}});
        buckets.push_back({{vocabulary * hidden}});
        for (const Tensor& bucket : buckets)
            run(ownFrame("dist.all_reduce(bucket"), "c10d::allreduce_", {transfer(sameStage, bucket.bytes())});
        const Tensor number{{1}, "FLOAT"};
        run(ownFrame("_foreach_norm"), "aten::_foreach_norm", {vectorKernel("ForeachNorm", buckets, {number})});
        run(ownFrame("dist.all_reduce(squares"), "c10d::allreduce_",
            {transfer(acrossStages("mp", "allReduce"), number.bytes())});
        within({Scope::Annotation, "Optimizer.step#NpuFusedAdamW.step"}, [&] {
            for (const Tensor& bucket : buckets) {
                const Tensor state{bucket.shape, "FLOAT"};
                Task adam = vectorKernel("ApplyAdamWV2", {state, state, state, bucket}, {state, state, state});
                // It updates its inputs in place.
                adam.outputs.clear();
                run(ownFrame("optimizer.step()"), "npu::npu_apply_adam_w", {adam});
            }
        });
        run(ownFrame("squares.item()"), "aten::item").waitsForDevice = true;
    }

    void trainStep() {
        within({Scope::Function, frame(lineOf("def train("))}, [this] {
            run(ownFrame("for batch in loader"), "enumerate(DataLoader)#_MultiProcessingDataLoaderIter.__next__")
                .hostWork = 3'600'000 + 400'000 * (m_rank % replicas);
            if (isFirstStage())
                callFunction("run_stage(model, batch)", "run_first_stage", [this] { runFirstStage(); });
            else
                callFunction("run_stage(model, batch)", "run_last_stage", [this] { runLastStage(); });
            within({Scope::Range, "update"},
                   [this] { callFunction("print(\"gradient norm\"", "update", [this] { update(); }); });
        });
    }

    bool isFirstStage() const { return m_rank < replicas; }

    /// Each stage has a host of its own.
    Group acrossStages(const QString& role, const QString& operatorType) const {
        const int replica = m_rank % replicas;
        return {"group_name_" + QString::number((role == "pp" ? 3 : 5) + replica),
                role,
                {replica, replica + replicas},
                operatorType,
                "RDMA"};
    }

    const Tensor m_states{{tokens, hidden}};
    const Tensor m_ids{{tokens}, "INT64"};
    int m_rank;
    std::mt19937 m_random;
    int m_step = 0;
    QStringList m_stack;
    std::vector<Scope> m_scopes;
    std::vector<Tape> m_tapes;
    Program m_program;
};

} // namespace

qint64 Tensor::bytes() const {
    static const QHash<QString, qint64> widths{{"BOOL", 1}, {"DT_BF16", 2}, {"FLOAT", 4}, {"DOUBLE", 8}, {"INT64", 8}};
    return shape.empty() ? 0 : std::accumulate(shape.begin(), shape.end(), widths[dtype], std::multiplies());
}

int lineOf(const QString& code) {
    const QStringList found = scriptLines().filter(code);
    if (found.size() != 1)
        throw std::runtime_error("train.py must have one line with " + code.toStdString());
    return static_cast<int>(scriptLines().indexOf(found.front())) + 1;
}

qint64 parametersOfAStage() {
    return layersPerStage * layerParameters + vocabulary * hidden;
}

Program programOf(int rank) {
    return ScriptRun(rank).program();
}

} // namespace npulens::fixture::sample
