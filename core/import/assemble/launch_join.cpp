#include "core/import/assemble/launch_join.h"

#include "core/base/parallel.h"

namespace npulens {

bool isStackOfRange(StackId stack, const StackTree& stacks, const StringPool& strings) {
    return std::ranges::any_of(std::array{stack, stacks.caller(stack)}, [&](StackId frame) {
        const std::string_view text = strings.view(stacks.frame(frame));
        return text.ends_with("__enter__") && text.find("autograd/profiler.py") != std::string_view::npos;
    });
}

LaunchJoin::LaunchJoin(LaunchEvents& events, const StringPool& strings, StackTree& stacks)
    : m_strings(strings), m_stacks(stacks) {
    runTogether({[&] {
                     m_operators = SliceNest(std::move(events.operators));
                     requireStackDepth(m_operators.depth());
                     indexForwardOperators(events.backwardLinks);
                 },
                 [&] {
                     m_functions = SliceNest(std::move(events.functions));
                     requireStackDepth(m_functions.depth());
                     m_functionStacks = std::vector<std::atomic<StackId>>(m_functions.slices().size());
                     indexModules();
                 },
                 [&] {
                     m_dequeues = SliceNest(std::move(events.dequeues));
                     std::vector<IdMap<HostPoint>::Entry> enqueues;
                     for (const QueueSlice& enqueue : events.enqueues)
                         if (enqueue.correlation != noId)
                             enqueues.push_back({enqueue.correlation, {enqueue.thread, enqueue.start}});
                     m_enqueues = IdMap(std::move(enqueues));
                 }});
}

void LaunchJoin::indexForwardOperators(const std::vector<BackwardLink>& links) {
    for (const BackwardLink& link : links)
        if (const HostOperator* node = backwardNodeAround(m_operators.innermost(link.backward)))
            if (const HostOperator* forward = m_operators.innermost(link.forward))
                m_linkedForward.insert(node, forward);

    for (const HostOperator& op : m_operators.slices())
        if (op.sequence >= 0 && !op.isBackwardNode())
            m_forwardBySequence.push_back(&op);
    sortNearlySorted(m_forwardBySequence, [](const HostOperator* op) { return std::pair(op->sequence, op->start); });

    // Each thread counts its own sequence numbers. Nodes with a single candidate show which thread their id means.
    for (const HostOperator& node : m_operators.slices())
        if (node.isBackwardNode() && !m_threadOfForwardId.contains(node.forwardThread))
            if (const auto candidates = forwardCandidates(node); candidates.size() == 1)
                m_threadOfForwardId.insert(node.forwardThread, candidates.front()->thread);
}

/// Per thread, the last operator with the node's number that started before it.
std::vector<const HostOperator*> LaunchJoin::forwardCandidates(const HostOperator& node) const {
    std::vector<const HostOperator*> candidates;
    for (auto next = std::ranges::lower_bound(m_forwardBySequence, node.sequence, {}, &HostOperator::sequence);
         next != m_forwardBySequence.end() && (*next)->sequence == node.sequence && (*next)->start < node.start;
         ++next) {
        std::erase_if(candidates, [&](const HostOperator* op) { return op->thread == (*next)->thread; });
        candidates.push_back(*next);
    }
    return candidates;
}

const HostOperator* LaunchJoin::forwardOperatorOf(const HostOperator& node) const {
    if (const HostOperator* linked = m_linkedForward.value(&node))
        return linked;
    for (const HostOperator* candidate : forwardCandidates(node))
        if (candidate->thread == m_threadOfForwardId.value(node.forwardThread, noId))
            return candidate;
    return nullptr;
}

const HostOperator* LaunchJoin::backwardNodeAround(const HostOperator* op) const {
    for (; op != nullptr; op = m_operators.parent(op)) {
        if (op->isBackwardNode())
            return op;
        // The engine sums and reshapes a node's gradients beside the node, which is its first child.
        if (m_strings.view(op->name).starts_with("autograd::engine::evaluate_function")) {
            const std::size_t next = m_operators.indexOf(op) + 1;
            const HostOperator* child = next < m_operators.slices().size() ? &m_operators.slices()[next] : nullptr;
            return child != nullptr && m_operators.parent(child) == op && child->isBackwardNode() ? child : nullptr;
        }
    }
    return nullptr;
}

StackId LaunchJoin::recordedStack(const HostOperator* op) const {
    // No Python runs between an aten:: operator and what it calls, so they have the same stack.
    while (op != nullptr && op->stack == StackId::None) {
        op = m_operators.parent(op);
        if (op != nullptr && !m_strings.view(op->name).starts_with("aten::"))
            return StackId::None;
    }
    if (op == nullptr)
        return StackId::None;
    // The stack of a record_function() range is where the range was opened, not where a kernel in it was launched.
    return isStackOfRange(op->stack, m_stacks, m_strings) ? StackId::None : op->stack;
}

StackId LaunchJoin::functionStack(HostPoint point, Ns until) {
    std::vector<const HostSlice*> unknown;
    const HostSlice* function = m_functions.innermost(point, until);
    for (; function != nullptr && m_functionStacks[m_functions.indexOf(function)] == StackId::None;
         function = m_functions.parent(function))
        unknown.push_back(function);
    StackId stack = function != nullptr ? m_functionStacks[m_functions.indexOf(function)].load() : StackId::None;
    for (auto inner = unknown.rbegin(); inner != unknown.rend(); ++inner)
        stack = m_functionStacks[m_functions.indexOf(*inner)] = m_stacks.push(stack, (*inner)->name);
    return stack;
}

void LaunchJoin::indexModules() {
    m_modules.reserve(m_functions.slices().size());
    for (const HostSlice& function : m_functions.slices()) {
        const HostSlice* parent = m_functions.parent(&function);
        const StackId outer = parent != nullptr ? m_modules[m_functions.indexOf(parent)] : StackId::None;
        m_modules.push_back(
            m_strings.view(function.name).starts_with("nn.Module:") ? m_stacks.push(outer, function.name) : outer);
    }
}

StackId LaunchJoin::modulesAt(HostPoint point) const {
    const HostSlice* function = m_functions.innermost(point);
    return function != nullptr ? m_modules[m_functions.indexOf(function)] : StackId::None;
}

LaunchPath LaunchJoin::pathOf(const DeviceTask& task) const {
    LaunchPath path{.launchAt = task.launchAt};
    if (const HostOperator* op = operatorOf(task))
        path.operatorAt = {op->thread, op->start};
    if (const QueueSlice* dequeue = m_dequeues.innermost(task.launchAt)) {
        path.dequeueAt = {dequeue->thread, dequeue->start};
        path.enqueueAt = m_enqueues.value(dequeue->correlation);
    }
    return path;
}

/// Where the framework thread was when it handed the task over.
HostPoint LaunchJoin::callerOf(const DeviceTask& task, const QueueSlice* dequeue) const {
    return dequeue != nullptr ? m_enqueues.value(dequeue->correlation) : task.launchAt;
}

Launch LaunchJoin::launchOf(const DeviceTask& task) {
    const QueueSlice* dequeue = m_dequeues.innermost(task.launchAt);
    const HostPoint caller = callerOf(task, dequeue);
    const HostOperator* op = m_operators.innermost(task.operatorAt ? task.operatorAt : caller);
    const bool callerIsInside =
        op == nullptr || (caller.thread == op->thread && caller.time >= op->start && caller.time <= op->end);
    const HostPoint point = caller && callerIsInside ? caller : task.operatorAt;

    Launch launch{.hostOperator = op != nullptr ? op->name : StringId::None,
                  .stack = recordedStack(op),
                  .time = point ? point.time : task.launchAt.time,
                  .pythonAt = point,
                  .calledAt = point,
                  .launcher = op,
                  .dequeue = dequeue};
    launch.frameworkOperator = launch.hostOperator;
    for (const HostOperator* outer = op; outer != nullptr; outer = m_operators.parent(outer))
        if (m_strings.view(outer->name).starts_with("aten::"))
            launch.frameworkOperator = outer->name;

    // Python that runs within the backward pass, such as recomputation, keeps its own stack. The stack of the node
    // itself, where there is one, only says loss.backward().
    if (const HostOperator* node = backwardNodeAround(op);
        node != nullptr && (launch.stack == StackId::None || launch.stack == node->stack)) {
        if (const HostOperator* forward = forwardOperatorOf(*node)) {
            launch.forwardAt = {forward->thread, forward->start};
            const StackId recorded = recordedStack(forward);
            const StackId stack =
                recorded != StackId::None ? recorded : functionStack({forward->thread, forward->start}, forward->end);
            if (stack != StackId::None) {
                launch.stack = stack;
                launch.pythonAt = {forward->thread, forward->start};
                launch.origin = {.backward = true, .functionLevel = recorded == StackId::None};
            }
        }
    }
    if (launch.stack == StackId::None) {
        launch.stack = functionStack(point, 0);
        launch.origin.functionLevel = launch.stack != StackId::None;
    }
    return launch;
}

} // namespace npulens
