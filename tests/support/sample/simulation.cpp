#include "tests/support/sample/sample.h"

#include <map>
#include <stdexcept>

namespace npulens::fixture::sample {
namespace {

constexpr qint64 pythonBetweenOperators = 24'000;
constexpr qint64 operatorOverhead = 7'000; ///< At its start, and again at its end.
constexpr qint64 callTime = 16'000;
constexpr qint64 dequeueTime = 12'000;
constexpr qint64 launchLatency = 9'000;
constexpr qint64 taskSwitch = 1'500;
constexpr qint64 wakeUp = 12'000;

/// A rank has three workers that each do one thing at a time: Python, the task queue and the device.
class RankRun {
public:
    explicit RankRun(Program& program) : m_program(&program) {}

    /// Runs on until it has started a communication operator, and returns that. Its end is for the caller to set.
    Task* runToCommunication() {
        if (m_waiting)
            m_device = std::exchange(m_waiting, nullptr)->device.end;
        while (!m_waiting && m_next < m_program->size())
            run((*m_program)[m_next++]);
        return m_waiting;
    }

private:
    void run(Operator& call) {
        call.host.start = m_host + pythonBetweenOperators;
        m_host = call.host.start + operatorOverhead + call.hostWork;
        for (Task& task : call.tasks)
            launch(task);
        if (call.waitsForDevice)
            m_host = std::max(m_host, m_device) + wakeUp;
        call.host.end = m_host += operatorOverhead;
    }

    void launch(Task& task) {
        task.call = {m_host, m_host + callTime};
        m_host = task.call.end + 1'000;
        task.dequeue.start = std::max(m_queue, task.call.end) + 1'000;
        task.dequeue.end = m_queue = task.dequeue.start + dequeueTime;
        task.device.start = std::max(m_device + taskSwitch, task.dequeue.end + launchLatency);
        task.device.end = m_device = task.device.start + task.work;
        if (task.group) {
            const QString& id = task.group->id;
            task.name = QString("%1_%2_%3_1").arg(task.type, hashOf(*task.group).right(3)).arg(m_calls[id]++);
            m_waiting = &task;
        } else {
            task.name = task.api + '_' + task.type + (task.core == "AI_CPU" ? "AiCpu_" : "AiCore_") + task.type;
        }
    }

    Program* m_program;
    std::size_t m_next = 0;
    qint64 m_host = captureStart;
    qint64 m_queue = captureStart;
    qint64 m_device = captureStart;
    Task* m_waiting = nullptr;
    std::map<QString, int> m_calls; ///< By group.
};

} // namespace

std::vector<Program> simulate(std::vector<Program> programs) {
    std::vector<RankRun> runs(programs.begin(), programs.end());
    std::vector<Task*> waiting;
    waiting.reserve(runs.size());
    for (RankRun& run : runs)
        waiting.push_back(run.runToCommunication());
    const auto hasAllMembers = [&waiting](const Task* task) {
        return task && std::ranges::all_of(task->group->members, [&](int member) {
                   return waiting[member] && waiting[member]->group->id == task->group->id;
               });
    };
    for (auto ready = std::ranges::find_if(waiting, hasAllMembers); ready != waiting.end();
         ready = std::ranges::find_if(waiting, hasAllMembers)) {
        // A transfer begins when its last member has come, and ends for all of them at once.
        const std::vector<int>& members = (*ready)->group->members;
        qint64 end = 0;
        for (const int member : members)
            end = std::max(end, waiting[member]->device.end);
        for (const int member : members) {
            waiting[member]->device.end = end;
            waiting[member] = runs[member].runToCommunication();
        }
    }
    if (std::ranges::count(waiting, nullptr) != std::ssize(waiting))
        throw std::runtime_error("the ranks wait for each other");
    return programs;
}

std::vector<Program> plannedPrograms() {
    std::vector<Program> programs;
    programs.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank)
        programs.push_back(programOf(rank));
    return simulate(std::move(programs));
}

} // namespace npulens::fixture::sample
