#include "tests/support/schedule.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace npulens::fixture {
namespace {

constexpr qint64 hardwareProcess = 3'254'508'960;
constexpr qint64 runtimeProcess = 3'254'508'768;
constexpr qint64 communicationProcess = 3'254'509'024;

QString microseconds(qint64 nanoseconds) {
    return QString::number(nanoseconds / 1000) + '.' + QString::number(nanoseconds % 1000).rightJustified(3, '0');
}

QString quoted(QString text) {
    return '"' + text.replace('"', "\"\"") + '"';
}

QByteArray kernelTable(const Capture& capture, const Schedule& plan, bool isMsprof) {
    const bool hasSteps = capture.stepMarkers && !isMsprof;
    QString csv = QString(hasSteps ? "Step Id," : "") + "Device_id,Model ID,Task ID,Stream ID," +
                  (isMsprof ? "Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us),"
                            : "Name,Type,Accelerator Core,Start Time(us),Duration(us),") +
                  "Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Output Formats,"
                  "aic_mac_ratio,aiv_vec_ratio,OP State,Block Dim," +
                  otherPipes.join("_ratio,") + "_ratio\n";
    for (const Launch& launch : plan.launches) {
        const Kernel& kernel = launch.kernel;
        const bool isCompute = !launch.isCommunication();
        const auto when = [](bool known, const QString& text) { return known ? text : "N/A"; };
        const auto tensors = [&](const QString& shapes, const QString& dtypes) {
            const bool known = isCompute && capture.kernelLabels;
            return QStringList{when(known, quoted('"' + shapes + '"')), when(known, dtypes),
                               when(known, QStringList(dtypes.count(';') + 1, "ND").join(';'))};
        };
        const auto ratio = [&](const char* core) {
            return when(isCompute && kernel.core != "AI_CPU",
                        QString::number(kernel.core == core ? kernel.busyRatio : 0));
        };
        QStringList cells =
            QStringList(hasSteps ? 1 : 0, QString::number(launch.step)) +
            QStringList{QString::number(capture.device), QString::number(kernel.graph ? *kernel.graph : none),
                        when(isCompute, QString::number(launch.id % capture.taskIdWrap)),
                        when(isCompute, QString::number(kernel.stream)), quoted(kernel.name),
                        when(capture.kernelLabels, quoted(kernel.type)),
                        when(capture.kernelLabels || !isCompute, kernel.core),
                        // The exporter rounds the start of a communication operator down.
                        microseconds(launch.device.start - (isCompute ? 0 : 1)) + '\t', microseconds(kernel.duration)} +
            tensors(kernel.inputShapes, kernel.inputDtypes) + tensors(kernel.outputShapes, kernel.outputDtypes) +
            QStringList{ratio("AI_CORE"), ratio("AI_VECTOR_CORE")};
        cells << when(isCompute, kernel.state) << when(isCompute, QString::number(kernel.blocks));
        for (const QString& pipe : otherPipes)
            cells << when(kernel.ratios.contains(pipe), QString::number(kernel.ratios.value(pipe)));
        csv += cells.join(',') + '\n';
    }
    return csv.toUtf8();
}

void writeMemory(const Capture& capture, const Schedule& plan, const QString& results) {
    const QString device = "NPU:" + QString::number(capture.device);
    QString records = "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Total Active(MB),Device Type\n";
    for (const auto& [time, level] : plan.memory)
        for (const char* component : {"PTA", "PTA+GE"})
            records += QString("%1,%2\t,%3,%4,%3,%5\n")
                           .arg(component, microseconds(time))
                           .arg(level.allocatedMegabytes)
                           .arg(level.reservedMegabytes)
                           .arg(device);
    QString blocks = "Name,Size(KB),Allocation Time(us),Release Time(us),Device Type\n";
    for (const Block& block : plan.blocks)
        blocks += QStringList{block.name, QString::number(block.kilobytes), microseconds(block.allocated) + '\t',
                              block.released ? microseconds(*block.released) + '\t' : "", device}
                      .join(',') +
                  '\n';
    writeFile(results + "memory_record.csv", records.toUtf8());
    writeFile(results + "operator_memory.csv", blocks.toUtf8());
    writeFile(results + "npu_module_mem.csv",
              QString("Component,Timestamp(us),Total Reserved(MB),Device\nHCCL,%1,%2,%3\nSLOG,%1,0,%3\n")
                  .arg(microseconds(capture.start))
                  .arg(hcclMegabytes)
                  .arg(device)
                  .toUtf8());
}

QByteArray stepTable(const Capture& capture, const Schedule& plan) {
    QString csv = "Device_id,Step,Computing,Communication(Not Overlapped),Free\n";
    std::array<qint64, 3> parts{};
    for (const Step& step : plan.steps) {
        for (std::size_t part = 0; part < parts.size(); ++part)
            parts[part] += step.computeCommunicationIdle[part];
        if (capture.stepMarkers || &step == &plan.steps.back()) {
            csv += QStringList{QString::number(capture.device), capture.stepMarkers ? QString::number(step.id) : "",
                               microseconds(parts[0]), microseconds(parts[1]), microseconds(parts[2])}
                       .join(',') +
                   '\n';
            parts = {};
        }
    }
    return csv.toUtf8();
}

QByteArray taskList(const Capture& capture, const Schedule& plan) {
    QString csv = "Device_id,kernel_name,kernel_type,stream_id,task_id,task_time(us),task_start(us),task_stop(us)\n";
    const auto add = [&](const QString& name, const QString& type, int stream, int id, Span span) {
        csv += QStringList{QString::number(capture.device),
                           quoted(name),
                           type,
                           QString::number(stream),
                           QString::number(id % capture.taskIdWrap),
                           microseconds(span.end - span.start),
                           microseconds(span.start) + '\t',
                           microseconds(span.end) + '\t'}
                   .join(',') +
               '\n';
    };
    add("N/A", "PROFILING_ENABLE", 9, 0, {capture.start, capture.start + 20});
    for (const Launch& launch : plan.launches)
        if (!launch.isCommunication())
            add(launch.kernel.type + "_5c5e58e0_high_precision", launch.taskType(), launch.kernel.stream, launch.id,
                launch.device);
    return csv.toUtf8();
}

class Trace {
public:
    Trace(const Capture& capture, const Schedule& plan, bool withFramework) : m_capture(capture) {
        for (const Launch& launch : plan.launches) {
            if (withFramework)
                addFramework(launch, plan);
            addDevice(launch, withFramework);
        }
        for (const Step& step : plan.steps) {
            if (capture.stepMarkers && withFramework)
                slice("ProfilerStep#" + QString::number(step.id), hostProcess, mainThread, step.host, "cpu_op",
                      {{"Call stack", "torch_npu/profiler/profiler.py(244): step"}});
            if (!capture.rangeName.isEmpty())
                slice(capture.rangeName, hostProcess + 1, mainThread, step.host, {}, {{"event_type", "start/end"}});
        }
        for (const HostEvent& event : capture.hostEvents) {
            const Span span{capture.start + event.start, capture.start + event.start + event.duration};
            if (event.kind == HostEvent::Runtime)
                slice("AscendCL@" + event.name, runtimeProcess, mainThread, span, {}, {{"level", "acl"}});
            else
                slice(event.name, hostProcess, mainThread, span, event.kind == HostEvent::Operator ? "cpu_op" : "GC",
                      {});
        }
        for (const auto& [time, megahertz] : capture.megahertz)
            m_events.append(QJsonObject{{"ph", "C"},
                                        {"name", "AI Core Freq"},
                                        {"pid", 7},
                                        {"ts", microseconds(capture.start + time)},
                                        {"args", QJsonObject{{"MHz", megahertz}}}});
        slice("MEMCPY_ASYNC", hardwareProcess, 2, {capture.start, capture.start + 700}, {},
              {{"Task Type", "SDMA_SQE"}});
        metadata("process_name", hostProcess, "name", "Python");
        metadata("process_name", runtimeProcess, "name", "CANN");
        metadata("process_name", hardwareProcess, "name", "Ascend Hardware");
        metadata("process_name", communicationProcess, "name", "HCCL");
        for (const qint64 process : {hardwareProcess, communicationProcess})
            metadata("process_labels", process, "labels", "NPU " + QString::number(capture.device));
    }

    QByteArray json() const { return QJsonDocument(m_events).toJson(QJsonDocument::Compact); }

private:
    void metadata(const char* kind, qint64 process, const char* key, const QString& value) {
        m_events.append(
            QJsonObject{{"ph", "M"}, {"name", kind}, {"pid", process}, {"args", QJsonObject{{key, value}}}});
    }

    void slice(const QString& name, qint64 process, int thread, Span span, const QString& category,
               const QJsonObject& arguments) {
        QJsonObject event{{"ph", "X"},
                          {"name", name},
                          {"pid", process},
                          {"tid", thread},
                          {"args", arguments},
                          {"ts", microseconds(span.start)},
                          {"dur", static_cast<double>(span.end - span.start) / 1000}};
        if (!category.isEmpty())
            event.insert("cat", category);
        m_events.append(event);
    }

    void flowEnd(const char* phase, const char* category, qint64 id, qint64 process, int thread, qint64 time) {
        m_events.append(QJsonObject{{"ph", phase},
                                    {"cat", category},
                                    {"id", id},
                                    {"pid", process},
                                    {"tid", thread},
                                    {"ts", microseconds(time)}});
    }

    void addFramework(const Launch& launch, const Schedule& plan) {
        const auto arguments = [&](qint64 sequence, int forwardThread) {
            QJsonObject result{{"Sequence number", sequence}, {"Fwd thread id", forwardThread}};
            if (m_capture.callStacks && !launch.kernel.stack.isEmpty())
                result.insert("Call stack", launch.kernel.stack.join(";\r\n"));
            return result;
        };
        slice(launch.outerName(), hostProcess, launch.thread, launch.outerOperator, "cpu_op",
              arguments(launch.isCommunication() ? -1 : launch.sequence(), launch.forwardId ? 1 : 0));
        slice(launch.innerName(), hostProcess, launch.thread, launch.innerOperator, "cpu_op", arguments(-1, 0));
        if (m_capture.functionEvents)
            for (const auto& [name, span] : launch.functions())
                slice(name, hostProcess, launch.thread, span, "python_function", {});
        if (m_capture.taskQueue) {
            slice("Enqueue", hostProcess, launch.thread, launch.enqueue, "enqueue", {{"correlation_id", launch.id}});
            slice("Dequeue@" + launch.innerName(), hostProcess, queueThread, launch.dequeue, "dequeue",
                  {{"correlation_id", launch.id}});
        }
        if (launch.forwardId && m_capture.backwardFlows) {
            const Launch& forward = plan.launches[*launch.forwardId];
            flowEnd("s", "fwdbwd", launch.sequence(), hostProcess, forward.thread, forward.outerOperator.start);
            flowEnd("f", "fwdbwd", launch.sequence(), hostProcess, launch.thread, launch.outerOperator.start);
        }
    }

    void addDevice(const Launch& launch, bool withFramework) {
        const Kernel& kernel = launch.kernel;
        slice("Node@launch", runtimeProcess, m_capture.taskQueue ? queueThread : launch.thread, launch.runtimeCall, {},
              {{"level", "node"}, {"connection_id", launch.connection()}});
        const auto task = [&](const QString& name, const QString& type) {
            slice(name, hardwareProcess, kernel.stream, launch.device, {},
                  {{"Model Id", kernel.graph ? *kernel.graph : none},
                   {"Task Type", type},
                   {"Task Id", launch.id % m_capture.taskIdWrap},
                   {"connection_id", launch.connection()}});
        };
        if (launch.isCommunication()) {
            task("Notify Wait", "Notify Wait");
            for (const Piece& piece : kernel.pieces)
                slice("SDMA", hardwareProcess, kernel.stream,
                      {launch.device.start, launch.device.start + piece.duration}, {}, {{"Task Type", "SDMA"}});
            for (const Piece& piece : kernel.pieces)
                slice("Memcpy", communicationProcess, 1, {launch.device.start, launch.device.start + piece.duration},
                      {},
                      {{"notify_id", "0"},
                       {"transport type", "SDMA"},
                       {"size(Byte)", qint64{piece.bytes}},
                       {"link type", piece.isOnChip ? "ON_CHIP" : "HCCS"}});
            slice(kernel.name, communicationProcess, 0, launch.device, {},
                  {{"connection_id", launch.connection()}, {"alg_type", "MESH"}});
        } else {
            task(kernel.name, launch.taskType());
        }
        if (m_capture.operatorFlows && withFramework) {
            flowEnd("s", "async_npu", launch.device.start, hostProcess, launch.thread, launch.innerOperator.start);
            flowEnd("f", "async_npu", launch.device.start,
                    launch.isCommunication() ? communicationProcess : hardwareProcess,
                    launch.isCommunication() ? 0 : kernel.stream, launch.device.start);
        }
    }

    const Capture& m_capture;
    QJsonArray m_events;
};

} // namespace

void writeText(const Capture& capture, const QString& folder) {
    const Schedule plan = schedule(capture);
    writeDescriptions(capture, plan, folder);
    const QString results = folder + "/ASCEND_PROFILER_OUTPUT/";
    writeFile(results + "kernel_details.csv", kernelTable(capture, plan, false));
    if (!plan.memory.empty())
        writeMemory(capture, plan, results);
    writeFile(results + "step_trace_time.csv", stepTable(capture, plan));
    writeFile(results + "trace_view.json", Trace(capture, plan, true).json());
}

void writeMsprof(const Capture& capture, const QString& folder, const QString& stamp) {
    const Schedule plan = schedule(capture);
    const QString device = QString::number(capture.device);
    writeFile(folder + "/device_" + device + "/info.json." + device,
              QJsonDocument(QJsonObject{{"rank_id", capture.rank.value_or(-1)}}).toJson());
    const QString results = folder + "/mindstudio_profiler_output/";
    writeFile(results + "op_summary_" + stamp + ".csv", kernelTable(capture, plan, true));
    writeFile(results + "task_time_" + stamp + ".csv", taskList(capture, plan));
    writeFile(results + "msprof_" + stamp + ".json", Trace(capture, plan, false).json());
}

} // namespace npulens::fixture
