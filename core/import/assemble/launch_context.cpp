#include "core/import/assemble/launch_context.h"
#include "core/model/pass_marks.h"

namespace npulens {
namespace {

constexpr std::string_view autogradNodePrefix = "autograd::engine::evaluate_function";

Phase phaseOfHostEvent(std::string_view name) {
    // The gradients of a checkpoint's node have nodes of their own within it.
    if (name.starts_with(autogradNodePrefix))
        return name.find("Checkpoint") != std::string_view::npos || name.find("Recompute") != std::string_view::npos
                   ? Phase::Recompute
                   : Phase::Backward;
    return name.starts_with("Optimizer.step#") ? Phase::Optimizer : batchInName(name).phase;
}

/// Libraries also mark their own calls with record_function, but those are of no use as ranges.
bool isNameOfOperator(std::string_view name) {
    return name.find("::") != std::string_view::npos ||
           std::ranges::any_of(std::array{"aclnn", "Hccl", "nccl:", "gloo:", "record_param_comms"},
                               [name](const char* prefix) { return name.starts_with(prefix); });
}

} // namespace

LaunchContexts::LaunchContexts(const LaunchEvents& events, const LaunchJoin& join, StringPool& strings,
                               StackTree& stacks)
    : m_join(join), m_strings(strings), m_stacks(stacks) {
    for (const HostOperator& op : join.operators().slices()) {
        learn(op.name);
        m_recordsStacks = m_recordsStacks || op.stack != StackId::None;
        m_marksAnnotations = m_marksAnnotations || op.isAnnotation;
    }
    findAutogradThreads(events);
    std::vector<HostSlice> ranges;
    std::vector<HostSlice> modules;
    std::vector<bool> areRanges;
    for (const HostOperator& op : join.operators().slices()) {
        const HostOperator* parent = join.operators().parent(&op);
        areRanges.push_back(isRange(op, parent != nullptr && !areRanges[join.operators().indexOf(parent)]));
        if (areRanges.back())
            ranges.push_back(op);
    }
    for (const RecordedRange& range : events.ranges) {
        // The framework's own domains hold figures, such as an operator's FLOPs.
        const std::string_view domain = strings.view(range.domain);
        if (range.end == range.start || domain == "mfu_flops" || domain == "communication" ||
            isProfilerStep(strings.view(range.name)))
            continue;
        learn(range.name);
        (domain == "Module" ? modules : ranges).push_back({range.start, range.end, range.threadId, range.name});
    }
    m_ranges = SliceNest(std::move(ranges));
    indexMarkedModules(std::move(modules), strings, stacks);
    requireStackDepth(std::max(m_ranges.depth(), m_markedModules.depth()));
}

void LaunchContexts::learn(StringId name) {
    if (Meaning& meaning = m_meanings[name]; !meaning.isKnown) {
        const std::string_view own = ownNameOfRange(m_strings.view(name));
        meaning = {phaseOfHostEvent(own), true, isNameOfOperator(own)};
    }
}

/// All that autograd's own threads launch is backward work, such as DDP's copies of the gradients.
void LaunchContexts::findAutogradThreads(const LaunchEvents& events) {
    QSet<qint64> others;
    for (const HostSlice& step : events.profilerSteps)
        others.insert(step.thread);
    for (const HostOperator& op : m_join.operators().slices()) {
        if (m_join.operators().parent(&op) != nullptr)
            continue;
        if (const Phase phase = meaningOf(op.name).phase; phase == Phase::Backward)
            m_autogradThreads.insert(op.thread);
        else if (phase == Phase::Optimizer ||
                 (op.sequence >= 0 && !op.isBackwardNode() && !m_autogradThreads.contains(op.thread)))
            others.insert(op.thread);
    }
    m_autogradThreads -= others;
    m_callingThreads.insert(others.cbegin(), others.cend());
}

/// A range has only its module's class, so instances are counted within each call of the model.
void LaunchContexts::indexMarkedModules(std::vector<HostSlice> ranges, StringPool& strings, StackTree& stacks) {
    // Recomputation calls modules outside the model, where that count would be wrong.
    std::erase_if(ranges, [this](const HostSlice& range) { return m_autogradThreads.contains(range.thread); });
    m_markedModules = SliceNest(std::move(ranges));
    QHash<quint32, int> instances;
    for (const HostSlice& range : m_markedModules.slices()) {
        const HostSlice* parent = m_markedModules.parent(&range);
        if (parent == nullptr)
            instances.clear();
        const std::string name = "nn.Module: " + std::string(strings.view(range.name)) + '_' +
                                 std::to_string(instances[static_cast<quint32>(range.name)]++);
        m_markedStacks.push_back(stacks.push(
            parent != nullptr ? m_markedStacks[m_markedModules.indexOf(parent)] : StackId::None, strings.intern(name)));
    }
}

/// Only Kineto gives record_function a category. Elsewhere a range is known by its stack, or else by having neither
/// the name nor the sequence number of an operator.
bool LaunchContexts::isRange(const HostOperator& op, bool isInOperator) const {
    if (meaningOf(op.name).isOperator || op.sequence >= 0)
        return false;
    if (op.isAnnotation || meaningOf(op.name).phase != Phase::Unknown)
        return true;
    if (m_recordsStacks)
        return isStackOfRange(op.stack, m_stacks, m_strings);
    const SliceNest<HostOperator>& nest = m_join.operators();
    const std::size_t next = nest.indexOf(&op) + 1;
    return !m_marksAnnotations && !isInOperator && next < nest.slices().size() &&
           nest.parent(&nest.slices()[next]) == &op;
}

bool LaunchContexts::isRecomputed(HostPoint at, Ns since) const {
    const SliceNest<HostSlice>& functions = m_join.functions();
    for (const HostSlice* call = functions.innermost(at); call != nullptr && call->start >= since;
         call = functions.parent(call))
        if (const std::string_view name = m_strings.view(call->name);
            name.starts_with("nn.Module:") || name.ends_with("recompute_fn"))
            return true;
    return false;
}

StackId LaunchContexts::modulesOf(const Launch& launch, Phase phase) const {
    const HostPoint at = phase == Phase::Recompute ? launch.calledAt
                         : launch.forwardAt        ? launch.forwardAt
                                                   : launch.pythonAt;
    if (const StackId modules = m_join.modulesAt(at); modules != StackId::None)
        return modules;
    const HostSlice* marked = m_markedModules.innermost(at);
    return marked != nullptr ? m_markedStacks[m_markedModules.indexOf(marked)] : StackId::None;
}

LaunchContexts::Context LaunchContexts::of(const Launch& launch) const {
    Context context;
    for (const HostOperator* op = launch.launcher; op != nullptr && context.phase == Phase::Unknown;
         op = m_join.operators().parent(op)) {
        context.phase = meaningOf(op->name).phase;
        if (context.phase == Phase::Backward && isRecomputed(launch.calledAt, op->start))
            context.phase = Phase::Recompute;
    }
    for (const HostSlice* marked = m_ranges.innermost(launch.calledAt);
         marked != nullptr && context.phase == Phase::Unknown; marked = m_ranges.parent(marked))
        context.phase = meaningOf(marked->name).phase;
    // Old versions of PyTorch record a backward node without the engine's call around it.
    if (context.phase == Phase::Unknown && launch.forwardAt)
        context.phase = Phase::Backward;
    const HostSlice* range = m_ranges.innermost(launch.calledAt);
    if (launch.calledAt && m_autogradThreads.contains(launch.calledAt.thread)) {
        if (context.phase == Phase::Unknown)
            context.phase = Phase::Backward;
        // A range around loss.backward() is on the thread that waits for autograd.
        for (auto thread = m_callingThreads.begin(); range == nullptr && thread != m_callingThreads.end(); ++thread)
            range = m_ranges.innermost({*thread, launch.calledAt.time});
    }
    context.range = range != nullptr ? range->name : StringId::None;
    context.modules = modulesOf(launch, context.phase);
    if (context.phase == Phase::Unknown && context.modules != StackId::None)
        context.phase = Phase::Forward;
    return context;
}

} // namespace npulens
