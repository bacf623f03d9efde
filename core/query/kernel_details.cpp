#include "core/query/kernel_details.h"
#include "core/base/format.h"
#include "core/base/suggestion.h"
#include "core/model/dtype_names.h"
#include "core/query/grouping.h"
#include "core/query/host_gap.h"
#include "core/query/kernel_query.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace npulens {
namespace {

/// The values that a mistyped one may have meant.
QStringList likelyValues(const Dataset& data, GroupKey key, KernelRefs kernels) {
    constexpr std::size_t mostValues = 2000;
    constexpr qsizetype longestTyped = 80;
    if (key == GroupKey::Dtype)
        return knownDtypeNames;
    QStringList values;
    if (key == GroupKey::Type || key == GroupKey::Core || key == GroupKey::Operator)
        for (const Group& group : Partition(data, kernels, {key}).costliest(mostValues))
            if (const QString value = Condition::like(data, key, group.first()).value; value.size() <= longestTyped)
                values << value;
    return values;
}

/// Of the first condition that no kernel meets by itself.
Text whichIsNeverMet(const Dataset& data, const std::vector<Condition>& conditions,
                     const std::vector<KernelRef>& inScope) {
    for (const Condition& condition : conditions) {
        std::vector<KernelRef> meeting = inScope;
        keepMatching(data, condition, meeting);
        if (!meeting.empty())
            continue;
        const bool isOnKey = condition.counter.isEmpty();
        if (isOnKey && !recordsKey(data, condition.key, inScope))
            return data.profile().complete ? Text::tr("This capture has no values of %1.").arg(keyName(condition.key))
                                           : Text::tr("(loading…)");
        const QStringList values = isOnKey && condition.op == Condition::Operator::Equal
                                       ? likelyValues(data, condition.key, inScope)
                                       : QStringList();
        const bool isSpeltRight = condition.isOn(GroupKey::Dtype) && values.contains(canonicalDtype(condition.value));
        return Text::sentences({Text::tr("No kernel has %1.").arg(elided(condition.text(), 120)),
                                isSpeltRight ? Text() : suggestion(condition.value, values)});
    }
    return {};
}

} // namespace

DurationBins durationBins(Ns shortest, Ns longest) {
    constexpr Ns mostBins = 24;
    const Ns width = (longest - shortest) / mostBins + 1;
    return {shortest, width, static_cast<std::size_t>((longest - shortest) / width + 1)};
}

DurationBins durationBins(const Dataset& data, KernelRefs kernels) {
    if (kernels.empty())
        return {};
    const auto duration = [&data](KernelRef ref) { return data.at(&KernelTable::duration, ref); };
    const auto extremes = std::ranges::minmax(kernels, {}, duration);
    return durationBins(duration(extremes.min), duration(extremes.max));
}

std::vector<PipeRatio> pipeRatios(const Dataset& data, KernelRefs kernels) {
    struct Sum {
        double weighted = 0;
        double weight = 0;
    };
    // Of the kernels with impossible counters, and of the others.
    std::map<QString, std::array<Sum, 2>> sums;
    for (auto first = kernels.begin(); first != kernels.end();) {
        const auto last = std::find_if(first, kernels.end(), [&](KernelRef ref) { return ref.rank != first->rank; });
        const KernelTable& table = data.rank(*first).kernels;
        for (auto pipe = table.pipeRatios.cbegin(); pipe != table.pipeRatios.cend(); ++pipe) {
            std::array<Sum, 2>& ofPipe = sums[pipe.key()];
            for (auto ref = first; ref != last; ++ref) {
                if (const double ratio = pipe.value()[ref->row]; !std::isnan(ratio)) {
                    const auto weight = static_cast<double>(table.duration[ref->row]);
                    Sum& sum = ofPipe[table.hasSoundCounters[ref->row] ? 1 : 0];
                    sum = {sum.weighted + ratio * weight, sum.weight + weight};
                }
            }
        }
        first = last;
    }
    std::vector<PipeRatio> ratios;
    for (const auto& [pipe, ofPipe] : sums) {
        const bool impossible = ofPipe[1].weight == 0;
        if (const Sum& sum = ofPipe[impossible ? 0 : 1]; sum.weighted != 0)
            ratios.push_back({pipe, sum.weighted / sum.weight, impossible});
    }
    return ratios;
}

Text whyNoKernels(const Dataset& data, const Filter& filter) {
    const KernelQuery query = queryOf(data, filter);
    if (query.problem)
        return query.problem->message();
    const std::vector<KernelRef> inScope = selectKernels(data, filter.scope());
    if (inScope.empty() && !data.profile().complete)
        return Text::tr("(loading…)");
    if (inScope.empty() && data.profile().isGpu())
        return Text::tr("These ranks and steps have no kernels. Capture with ProfilerActivity.CUDA.");
    if (inScope.empty())
        return Text::tr("These ranks and steps have no kernels. Capture with ProfilerActivity.NPU, and copy "
                        "kernel_details.csv or the profiler database.");
    const bool lacksCores =
        std::ranges::any_of(inScope, [&](KernelRef ref) { return data.coreKind(ref) == CoreKind::Unknown; });
    return Text::sentences(
        {Text::tr("No kernel matches the filter."), query.hint, whichIsNeverMet(data, query.conditions, inScope),
         Text::sentences(query.gaps),
         lacksCores && !filter.cores.empty()
             ? Text::tr("The core of some kernels is not recorded; capture with profiler_level=Level1.")
             : Text()});
}

Text whyNoStack(const Dataset& data, KernelRef ref) {
    if (!data.rank(ref).startTimesUsable)
        return Text::tr("No stack: the kernel table's start times cannot be matched with a trace.");
    switch (data.rank(ref).launchData) {
    case LaunchData::Pending:
        return Text::tr("Stacks are still loading.");
    case LaunchData::NoTrace:
        if (hadStacksOff(data.rank(ref)))
            return Text::tr("No stack: this capture ran with with_stack=False. Capture with with_stack=True, and keep "
                            "trace_view.json or the profiler database.");
        if (data.rank(ref).info.profilerOptions.contains("with_stack"))
            return Text::tr("No stack: the profiler recorded stacks, but no readable trace_view.json or profiler "
                            "database is here. Copy one from the capture.");
        return Text::tr("No stack: there is no readable trace_view.json or profiler database beside the kernel table. "
                        "Open the whole profile folder.");
    case LaunchData::NoOperators:
        return Text::tr("No stack: the capture has no framework events. Capture with the framework's profiler, "
                        "ProfilerActivity.CPU and with_stack=True.");
    case LaunchData::Unmatched:
        return Text::tr("No stack: the trace links none of these kernels to the host. It may be truncated or come from "
                        "another capture.");
    case LaunchData::WithoutStacks:
        return Text::tr("No stack: the capture recorded none. Capture with with_stack=True.");
    case LaunchData::WithStacks:
        break;
    }
    if (data.at(&KernelTable::hostOperator, ref) == StringId::None)
        return Text::tr("No stack: the trace does not link this kernel to a host operator.");
    return Text::tr("No stack: the launch has no Python call or forward operator, as with gradient accumulation and "
                    "bucket copies.");
}

Text explainMarks(const Statistics& statistics) {
    return Text::sentences(
        {statistics.backward > 0 ? Text::tr("Backward kernels show the stack of their forward operator.") : Text(),
         statistics.functionLevel > 0
             ? Text::tr("Function-level: the stack comes from function events, so a line marks the function, usually "
                        "its def, and not the launch. Capture with with_stack=True for exact lines.")
             : Text(),
         statistics.replayed > 0 ? Text::tr("Kernels replayed from a graph show the replay call, unless a capture of "
                                            "that graph gives their own lines.")
                                 : Text()});
}

} // namespace npulens
