#include "tests/support/schedule.h"
#include "tests/support/sql_file.h"

#include <QHash>

namespace npulens::fixture {
namespace {

qint64 globalThread(int thread) {
    return qint64{hostProcess} << 32 | thread;
}

class ProfilerDatabase {
public:
    ProfilerDatabase(const QString& path, const Capture& capture) : m_file(path), m_capture(capture) {
        m_file.run("BEGIN");
        for (const char* table :
             {"STRING_IDS (id INTEGER PRIMARY KEY, value TEXT)",
              "TASK (startNs, endNs, deviceId, connectionId, globalTaskId, taskType, streamId, taskId, modelId)",
              "COMPUTE_TASK_INFO (globalTaskId, name, opType, taskType, inputShapes, inputDataTypes, inputFormats, "
              "outputShapes, outputDataTypes, outputFormats, opState, blockDim)",
              "TASK_PMU_INFO (globalTaskId, name, value)",
              "COMMUNICATION_OP (opName, opType, startNs, endNs, connectionId, opId)",
              "COMMUNICATION_TASK_INFO (globalTaskId, opId, taskType, transportType, linkType, size)",
              "ENUM_HCCL_TRANSPORT_TYPE AS SELECT 3 AS id, 'SDMA' AS name",
              "ENUM_HCCL_LINK_TYPE AS SELECT 4 AS id, 'ON_CHIP' AS name",
              "AICORE_FREQ (timestampNs, freq)",
              "MEMORY_RECORD (component, timestamp, totalAllocated, totalReserved, totalActive, deviceId)",
              "ENUM_MODULE AS SELECT 3 AS id, 'HCCL' AS name",
              "NPU_MODULE_MEM (moduleId, timestampNs, totalReserved, deviceId)",
              "OP_MEMORY (name, size, allocationTime, releaseTime)",
              "CANN_API (startNs, endNs, type, globalTid, connectionId, name)",
              "PYTORCH_API (startNs TEXT, endNs TEXT, globalTid, connectionId, name, sequenceNumber, fwdThreadId, "
              "callchainId, type)",
              "CONNECTION_IDS (id, connectionId)",
              "PYTORCH_CALLCHAINS (id, stack, stackDepth)",
              "STEP_TIME (id, startNs, endNs)",
              "MSTX_EVENTS (startNs, endNs, globalTid, message)",
              "RANK_DEVICE_MAP (rankId, deviceId)"})
            m_file.run(QString("CREATE TABLE ") + table);
    }

    void write(const Schedule& plan) {
        m_file.insert("RANK_DEVICE_MAP", {m_capture.rank.value_or(-1), m_capture.device});
        for (const Launch& launch : plan.launches) {
            addFramework(launch, plan);
            addDevice(launch);
        }
        for (const Step& step : plan.steps) {
            if (m_capture.stepMarkers)
                m_file.insert("STEP_TIME", {step.id, step.host.start, step.host.end});
            if (!m_capture.rangeName.isEmpty())
                m_file.insert("MSTX_EVENTS",
                              {step.host.start, step.host.end, globalThread(mainThread), text(m_capture.rangeName)});
        }
        m_file.insert("TASK", {qint64{m_capture.start}, qint64{m_capture.start + 700}, m_capture.device, none,
                               ++m_lastPiece, text("MEMCPY_ASYNC"), 2, 0, none});
        addHostEvents();
        addMemory(plan);
        m_file.run("COMMIT");
    }

private:
    qint64 text(const QString& value) {
        if (!m_strings.contains(value)) {
            const qint64 id = m_strings.size();
            m_file.insert("STRING_IDS", {id, value});
            m_strings.insert(value, id);
        }
        return m_strings[value];
    }

    /// The keys overlap the connection ids, as in real files, so a join that skips this table goes wrong.
    QVariant connectionKey(bool wanted, qint64 connection) {
        if (!wanted)
            return {};
        m_file.insert("CONNECTION_IDS", {m_nextKey, connection});
        return m_nextKey++;
    }

    void call(const QString& name, int type, int thread, Span span, const QVariant& key = {},
              const QVariant& sequence = {}, const QVariant& forwardThread = {}, const QVariant& chain = {}) {
        m_file.insert("PYTORCH_API", {QString::number(span.start), QString::number(span.end), globalThread(thread), key,
                                      text(name), sequence, forwardThread, chain, type});
    }

    void addFramework(const Launch& launch, const Schedule& plan) {
        const QStringList& stack = launch.kernel.stack;
        const QVariant chain = m_capture.callStacks && !stack.isEmpty() ? QVariant(launch.id) : QVariant();
        // Outermost first: only stackDepth gives the order.
        for (qsizetype depth = chain.isValid() ? stack.size() : 0; depth-- > 0;)
            m_file.insert("PYTORCH_CALLCHAINS", {chain, text(stack[depth]), qint64{depth}});
        const bool isPaired = launch.forwardId || std::ranges::any_of(plan.launches, [&](const Launch& other) {
                                  return other.forwardId == launch.id;
                              });
        call(launch.outerName(), 50001, launch.thread, launch.outerOperator,
             connectionKey(isPaired && m_capture.backwardFlows, 500'000 + launch.sequence()),
             launch.isCommunication() ? -1 : launch.sequence(), launch.forwardId ? 1 : 0, chain);
        call(launch.innerName(), 50001, launch.thread, launch.innerOperator,
             connectionKey(m_capture.operatorFlows, launch.connection()), -1, 0, chain);
        if (m_capture.functionEvents)
            for (const auto& [name, span] : launch.functions())
                call(name, 50003, launch.thread, span);
        if (m_capture.taskQueue) {
            call("Enqueue", 50002, launch.thread, launch.enqueue, connectionKey(true, 900'000 + launch.id));
            call("Dequeue@" + launch.innerName(), 50002, queueThread, launch.dequeue,
                 connectionKey(true, 900'000 + launch.id));
        }
    }

    void addHostEvents() {
        for (const HostEvent& event : m_capture.hostEvents) {
            const Span span{m_capture.start + event.start, m_capture.start + event.start + event.duration};
            if (event.kind == HostEvent::Operator) {
                call(event.name, 50001, mainThread, span);
            } else if (event.kind == HostEvent::Runtime) {
                m_file.insert("CANN_API",
                              {span.start, span.end, 20000, globalThread(mainThread), {}, text(event.name)});
            } else {
                m_file.run("CREATE TABLE IF NOT EXISTS GC_RECORD (startNs, endNs, globalTid)");
                m_file.insert("GC_RECORD", {span.start, span.end, globalThread(mainThread)});
            }
        }
        for (const auto& [time, megahertz] : m_capture.megahertz)
            m_file.insert("AICORE_FREQ", {qint64{m_capture.start + time}, megahertz});
    }

    void addMemory(const Schedule& plan) {
        for (const auto& [time, level] : plan.memory)
            for (const char* component : {"PTA", "PTA+GE"})
                m_file.insert("MEMORY_RECORD", {text(component), time, qint64{level.allocatedMegabytes} << 20,
                                                qint64{level.reservedMegabytes} << 20,
                                                qint64{level.allocatedMegabytes} << 20, m_capture.device});
        for (const Block& block : plan.blocks)
            m_file.insert("OP_MEMORY", {text(block.name), block.kilobytes << 10, block.allocated,
                                        block.released ? QVariant(*block.released) : QVariant()});
        if (!plan.memory.empty())
            m_file.insert("NPU_MODULE_MEM", {3, qint64{m_capture.start}, hcclMegabytes << 20, m_capture.device});
    }

    void addDevice(const Launch& launch) {
        const Kernel& kernel = launch.kernel;
        m_file.insert("CANN_API", {launch.runtimeCall.start, launch.runtimeCall.end, 10000,
                                   globalThread(m_capture.taskQueue ? queueThread : launch.thread), launch.connection(),
                                   text("launch")});
        const auto task = [&](int id, const QString& type) {
            m_file.insert("TASK", {launch.device.start, launch.device.end, m_capture.device, launch.connection(), id,
                                   text(type), kernel.stream, launch.id % m_capture.taskIdWrap,
                                   kernel.graph ? *kernel.graph : none});
        };
        const auto label = [this](const QString& value) { return text(m_capture.kernelLabels ? value : "N/A"); };
        if (launch.isCommunication()) {
            task(launch.id, "Notify Wait");
            m_file.insert("COMMUNICATION_OP", {text(kernel.name), label(kernel.type), launch.device.start,
                                               launch.device.end, launch.connection(), launch.id});
            for (const Piece& piece : kernel.pieces) {
                m_file.insert("COMMUNICATION_TASK_INFO", {++m_lastPiece, launch.id, text("Memcpy"), 3,
                                                          piece.isOnChip ? 4 : 1, qint64{piece.bytes}});
                m_file.insert("TASK", {launch.device.start, launch.device.start + piece.duration, m_capture.device,
                                       launch.connection(), m_lastPiece, text("SDMA"), kernel.stream, 0, none});
            }
            return;
        }
        task(launch.id, launch.taskType());
        if (kernel.core.startsWith("MIX"))
            task(launch.id + 1'000'000, "KERNEL_AICORE");
        const auto formats = [&](const QString& dtypes) {
            return label(QStringList(dtypes.count(';') + 1, "ND").join(';'));
        };
        m_file.insert("COMPUTE_TASK_INFO",
                      {launch.id, text(kernel.name), label(kernel.type), label(kernel.core),
                       label('"' + kernel.inputShapes + '"'), label(kernel.inputDtypes), formats(kernel.inputDtypes),
                       label('"' + kernel.outputShapes + '"'), label(kernel.outputDtypes), formats(kernel.outputDtypes),
                       text(kernel.state), kernel.blocks});
        for (const QString& pipe : kernel.ratios.keys())
            m_file.insert("TASK_PMU_INFO", {launch.id, text(pipe + "_ratio"), kernel.ratios[pipe]});
        if (kernel.core != "AI_CPU") {
            m_file.insert("TASK_PMU_INFO",
                          {launch.id, text("aic_mac_ratio"), kernel.core == "AI_CORE" ? kernel.busyRatio : 0});
            m_file.insert("TASK_PMU_INFO",
                          {launch.id, text("aiv_vec_ratio"), kernel.core == "AI_VECTOR_CORE" ? kernel.busyRatio : 0});
        }
    }

    SqlFile m_file;
    const Capture& m_capture;
    QHash<QString, qint64> m_strings;
    qint64 m_nextKey = 1001;
    qint64 m_lastPiece = 2'000'000;
};

} // namespace

void writeDatabase(const Capture& capture, const QString& folder) {
    const Schedule plan = schedule(capture);
    writeDescriptions(capture, plan, folder);
    const QString results = folder + "/ASCEND_PROFILER_OUTPUT/";
    ProfilerDatabase(results + "ascend_pytorch_profiler" +
                         (capture.rank ? '_' + QString::number(*capture.rank) : QString()) + ".db",
                     capture)
        .write(plan);
    if (!capture.stepMarkers)
        return;
    SqlFile analysis(results + "analysis.db");
    analysis.run("CREATE TABLE StepTraceTime (deviceId INTEGER, step TEXT, computing NUMERIC, "
                 "communication_not_overlapped NUMERIC, free NUMERIC)");
    for (const Step& step : plan.steps) {
        QVariantList row{capture.device, QString::number(step.id)};
        for (const qint64 time : step.computeCommunicationIdle)
            row << static_cast<double>(time) / 1000;
        analysis.insert("StepTraceTime", row);
    }
}

} // namespace npulens::fixture
