#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/model/slice_nest.h"

namespace npulens {

/// Where a task came from. Anything may be missing.
struct Launch {
    StringId hostOperator = StringId::None;
    StringId frameworkOperator = StringId::None;
    StackId stack = StackId::None;
    StackOrigin origin{};
    Ns time = -1;       ///< On the host.
    HostPoint pythonAt; ///< Where `stack` was current.
    HostPoint calledAt; ///< Where the framework handed it over.
    const HostOperator* launcher = nullptr;
    const QueueSlice* dequeue = nullptr;
    HostPoint forwardAt{}; ///< For a backward operator: where its forward operator began.
};

/// Whether the stack is one at which record_function opened a range.
bool isStackOfRange(StackId stack, const StackTree& stacks, const StringPool& strings);

/// Follows device tasks back to their host operators and Python stacks. Thread-safe.
class LaunchJoin {
public:
    /// Takes the host lists out of `events`. Throws Error if they are nested too deeply.
    LaunchJoin(LaunchEvents& events, const StringPool& strings, StackTree& stacks);

    bool hasOperators() const { return !m_operators.slices().empty() || !m_functions.slices().empty(); }
    Launch launchOf(const DeviceTask& task);
    /// The stack of the Python code that caused an event on a host thread. It follows the task queue if necessary.
    StackId stackAt(HostPoint point) { return launchOf({.launchAt = point}).stack; }
    /// The nn.Module calls that enclose a moment, as a stack.
    StackId modulesAt(HostPoint point) const;
    LaunchPath pathOf(const DeviceTask& task) const;
    /// The innermost operator around the launch, or null if there is none.
    const HostOperator* operatorOf(const DeviceTask& task) const {
        return m_operators.innermost(task.operatorAt ? task.operatorAt : callerOf(task));
    }
    const SliceNest<QueueSlice>& dequeues() const { return m_dequeues; }
    const SliceNest<HostOperator>& operators() const { return m_operators; }
    const SliceNest<HostSlice>& functions() const { return m_functions; }

private:
    HostPoint callerOf(const DeviceTask& task) const { return callerOf(task, m_dequeues.innermost(task.launchAt)); }
    HostPoint callerOf(const DeviceTask& task, const QueueSlice* dequeue) const;
    void indexForwardOperators(const std::vector<BackwardLink>& links);
    void indexModules();
    const HostOperator* backwardNodeAround(const HostOperator* op) const;
    const HostOperator* forwardOperatorOf(const HostOperator& node) const;
    std::vector<const HostOperator*> forwardCandidates(const HostOperator& node) const;
    StackId recordedStack(const HostOperator* op) const;
    StackId functionStack(HostPoint point, Ns until);

    const StringPool& m_strings;
    StackTree& m_stacks;
    SliceNest<HostOperator> m_operators;
    SliceNest<HostSlice> m_functions;
    SliceNest<QueueSlice> m_dequeues;
    IdMap<HostPoint> m_enqueues;
    QHash<const HostOperator*, const HostOperator*> m_linkedForward;
    std::vector<const HostOperator*> m_forwardBySequence;
    QHash<qint64, qint64> m_threadOfForwardId;
    std::vector<std::atomic<StackId>> m_functionStacks; ///< Made on first use.
    std::vector<StackId> m_modules;                     ///< By function.
};

} // namespace npulens
