#include "tests/support/sample/sample.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace npulens::fixture::sample {
namespace {

enum Process { Python = hostProcess, Marks, Cann = 5001, Hardware, Communication, Frequency };

class TraceWriter {
public:
    TraceWriter(const Program& program, int rank) {
        const QString device = "NPU " + QString::number(rank % replicas);
        nameProcess(Python, "Python", "CPU");
        nameProcess(Marks, "MSTX", "CPU");
        nameProcess(Cann, "CANN", "CPU");
        nameProcess(Hardware, "Ascend Hardware", device);
        nameProcess(Communication, "Communication", device);
        nameProcess(Frequency, "AI Core Freq", device);
        add("C", "AI Core Freq", Frequency, 0, captureStart, {{"args", QJsonObject{{"MHz", megahertz}}}});
        for (int index = 0; index < std::ssize(program); ++index) {
            enterScopes(program[index].scopes, program[index].host.start);
            addOperator(program, index);
            m_lastEnd = program[index].host.end;
        }
        enterScopes({}, m_lastEnd);
    }

    QByteArray json() const { return QJsonDocument(m_events).toJson(QJsonDocument::Compact); }

private:
    void add(const char* phase, const QString& name, Process process, int thread, qint64 time, QJsonObject event) {
        event.insert("ph", phase);
        event.insert("name", name);
        event.insert("pid", process);
        event.insert("tid", thread);
        event.insert("ts", inMicroseconds(time));
        m_events.append(event);
    }

    void nameProcess(Process process, const QString& name, const QString& label) {
        add("M", "process_name", process, 0, captureStart, {{"args", QJsonObject{{"name", name}}}});
        add("M", "process_labels", process, 0, captureStart, {{"args", QJsonObject{{"labels", label}}}});
    }

    void slice(const QString& name, Process process, int thread, Span span, const QString& category,
               const QJsonObject& arguments = {}) {
        QJsonObject event{{"dur", static_cast<double>(span.end - span.start) / 1000}, {"args", arguments}};
        if (!category.isEmpty())
            event.insert("cat", category);
        add("X", name, process, thread, span.start, event);
    }

    /// Closes the scopes that the next operator is not in, and opens its own. Each lies a little within its parent.
    void enterScopes(const std::vector<Scope>& scopes, qint64 start) {
        const auto margin = [](std::size_t depth) { return 10'000 - 800 * static_cast<qint64>(depth); };
        const auto kept =
            static_cast<std::size_t>(std::ranges::mismatch(m_open, scopes, {}, &OpenScope::scope).in1 - m_open.begin());
        for (; m_open.size() > kept; m_open.pop_back()) {
            const auto& [scope, opened] = m_open.back();
            const Span span{opened, m_lastEnd + margin(m_open.size() - 1)};
            if (scope.kind == Scope::Range)
                slice(scope.name, Marks, mainThread, span, {}, {{"event_type", "start/end"}, {"domain", "default"}});
            else
                slice((scope.kind == Scope::Module ? "nn.Module: " : "") + scope.name, Python, mainThread, span,
                      scope.kind == Scope::Annotation ? "cpu_op" : "python_function");
        }
        while (m_open.size() < scopes.size())
            m_open.push_back({scopes[m_open.size()], start - margin(m_open.size())});
    }

    void addOperator(const Program& program, int index) {
        const Operator& call = program[index];
        const int thread = call.forward ? backwardThread : mainThread;
        QJsonObject arguments{{"Sequence number", call.forward.value_or(index)},
                              {"Fwd thread id", call.forward ? 1 : 0}};
        if (call.forward) {
            const QJsonObject flow{{"cat", "fwdbwd"}, {"id", *call.forward}};
            add("s", "fwdbwd", Python, mainThread, program[*call.forward].host.start, flow);
            add("f", "fwdbwd", Python, thread, call.host.start, flow);
        } else {
            arguments.insert("Call stack", call.stack.join(";\r\n"));
        }
        slice((call.forward ? "autograd::engine::evaluate_function: " : "") + call.name, Python, thread, call.host,
              "cpu_op", arguments);
        if (call.waitsForDevice)
            slice(call.name == "aten::item" ? "AscendCL@aclrtSynchronizeStream" : "AscendCL@aclrtSynchronizeDevice",
                  Cann, thread, {call.host.start + 4'000, call.host.end - 4'000}, {}, {{"level", "acl"}});
        for (const Task& task : call.tasks)
            addTask(task, thread, call.stack);
    }

    void addTask(const Task& task, int thread, const QStringList& stack) {
        const int id = m_taskCount++;
        QJsonObject arguments{{"Sequence number", -1}};
        if (!stack.isEmpty())
            arguments.insert("Call stack", stack.join(";\r\n"));
        slice(task.api, Python, thread, task.call, "cpu_op", arguments);
        slice("Enqueue@" + task.api, Python, thread, {task.call.end - 5'000, task.call.end - 1'000}, "enqueue",
              {{"correlation_id", id}});
        slice("Dequeue@" + task.api, Python, queueThread, task.dequeue, "dequeue", {{"correlation_id", id}});
        slice("Node@launch", Cann, queueThread, {task.dequeue.start + 4'000, task.dequeue.end - 1'000}, {},
              {{"level", "node"}, {"connection_id", id}});

        const Process process = task.group ? Communication : Hardware;
        const int lane = task.group ? 0 : computeStream;
        if (task.group)
            slice(task.name, process, lane, task.device, {}, {{"connection_id", id}, {"alg_type", "MESH"}});
        else
            slice(task.name, process, lane, task.device, {},
                  {{"Model Id", none}, {"Task Type", task.core}, {"Task Id", id}, {"connection_id", id}});
        const QJsonObject flow{{"cat", "async_npu"}, {"id", task.device.start}};
        add("s", "torch_to_npu", Python, thread, task.call.start, flow);
        add("f", "torch_to_npu", process, lane, task.device.start, flow);
    }

    struct OpenScope {
        Scope scope;
        qint64 start = 0;
    };

    QJsonArray m_events;
    std::vector<OpenScope> m_open;
    qint64 m_lastEnd = 0;
    int m_taskCount = 0;
};

} // namespace

QByteArray traceOf(const Program& program, int rank) {
    return TraceWriter(program, rank).json();
}

QString inMicroseconds(qint64 time) {
    return QString::asprintf("%lld.%03lld", time / 1000, time % 1000);
}

} // namespace npulens::fixture::sample
