#include "core/analyses/overview/overview.h"

#include "core/analyses/overview/breakdown.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/steps/step_means.h"
#include "core/model/memory_snapshot.h"
#include "core/query/kernel_details.h"
#include "core/result/job_tables.h"
#include "core/result/operator_tables.h"
#include "core/result/result.h"
#include "core/result/time_kind.h"

#include <QFileInfo>

#include <algorithm>
#include <map>

namespace npulens {
namespace {

constexpr std::size_t topOperators = 10;

Text describeStacks(const Dataset& data, KernelRefs kernels) {
    if (kernels.empty())
        return {};
    const std::int64_t withStack = std::ranges::count_if(
        kernels, [&](KernelRef ref) { return data.at(&KernelTable::stack, ref) != StackId::None; });
    if (withStack == 0)
        return whyNoStack(data, kernels.front());
    const Statistics all = statisticsOf(data, kernels);
    return Text::list(
        {Text::tr("%1 of %2").arg(formatCount(withStack)).arg(kernelCount(all.count)),
         all.backward > 0
             ? Text::tr("%1 backward, with the stack of their forward operator").arg(formatCount(all.backward))
             : Text(),
         all.functionLevel > 0 ? Text::tr("%1 function-level").arg(formatCount(all.functionLevel)) : Text()});
}

/// A number by itself could be a count or an id.
Text countAndIds(const std::set<std::int64_t>& ids, const Text& one, const Text& many) {
    return ids.empty() ? Text() : Text::counted(std::ssize(ids), one, many).arg(formatRanges(ids));
}

Table factTable(const Dataset& data, const Filter& scope, KernelRefs kernels) {
    const Profile& profile = data.profile();
    std::set<std::int64_t> ranks = profile.rankIds();
    std::set<std::int64_t> steps = profile.steps();
    std::erase_if(ranks, [&](std::int64_t id) { return !scope.hasRank(id); });
    std::erase_if(steps, [&](std::int64_t id) { return !scope.hasStep(id); });
    const auto distinct = [&](const auto& valueOf) {
        QStringList values;
        for (const Rank& rank : profile.ranks)
            if (scope.hasRank(rank.id))
                values << QString(valueOf(rank.info)).trimmed();
        values.removeAll(QString());
        values.removeDuplicates();
        return Text::literal(values.join(", "));
    };

    const Text stepIds = countAndIds(steps, Text::tr("%1 step (number %2)"), Text::tr("%1 steps (numbers %2)"));
    const auto rankIds = [](const std::set<std::int64_t>& ids) {
        return countAndIds(ids, Text::tr("%1 rank (number %2)"), Text::tr("%1 ranks (numbers %2)"));
    };

    Table table{Text::tr("What was captured"), {{"item", Text::tr("Item")}, {"value", Text::tr("Value")}}};
    const auto add = [&table](const Text& item, const Text& value) {
        if (!value.isEmpty())
            table.rows.push_back({item, value});
    };
    add(Text::tr("Data"), isSynthetic(profile) ? Text::tr("Synthetic: generated, not measured on a device") : Text());
    add(Text::tr("Data"), isMemorySnapshot(profile) ? onlyMemoryNotice(profile).cause : Text());
    add(Text::tr("Run"), profile.runs.size() < 2 ? Text()
                                                 : Text::tr("%1 (%2 of %3)")
                                                       .arg(profile.runs[profile.run].name)
                                                       .arg(static_cast<std::int64_t>(profile.run) + 1)
                                                       .arg(std::ssize(profile.runs)));
    add(Text::tr("Profiler"), distinct([](const CaptureInfo& info) {
            return (info.framework + ' ' + info.frameworkVersion + ' ' + info.level).simplified();
        }));
    add(Text::literal("CANN"), distinct([](const CaptureInfo& info) { return info.cannVersion; }));
    add(Text::tr("Chip"), distinct([](const CaptureInfo& info) { return info.chip; }));
    add(Text::tr("Ranks"), profile.ranks.size() == 1 && profile.ranks[0].idIsAssumed
                               ? Text::tr("One, with no rank recorded; shown as 0")
                               : rankIds(ranks));
    add(Text::tr("Missing ranks"), profile.ranks.size() > 1 ? rankIds(clusterOf(profile).missingRanks) : Text());
    add(Text::tr("Steps"),
        scope.time
            ? Text::tr("None: figures are for a chosen range of %1").arg(formatDuration(scope.time->range.length()))
        : profile.hasFoundSteps
            ? Text::tr("%1, found as repeating passes; the capture has no step markers").arg(stepIds)
        : !steps.empty()   ? stepIds
        : profile.complete ? Text::tr("No step markers: figures are for the whole capture")
                           : Text::tr("(loading…)"));
    const bool hasKernelTable = std::ranges::any_of(profile.ranks, &Rank::hasKernelTable);
    add(Text::tr("Kernels"), !hasKernelTable ? (profile.complete ? Text::tr("(not recorded)") : Text::tr("(loading…)"))
                                             : Text::tr("%1, whose durations add up to %2")
                                                   .arg(formatCount(std::ssize(kernels)))
                                                   .arg(formatDuration(totalDuration(data, kernels))));
    add(Text::tr("Stacks"), describeStacks(data, kernels));
    return table;
}

/// A bar per step and rank while they are few; then a bar per step, or per rank if there is one step.
BarChart stepChart(const std::vector<RankStep>& steps, const Filter& scope) {
    constexpr std::size_t mostSeparateBars = 8;
    const bool oneStep = steps.empty() || steps.front().time.step == steps.back().time.step;
    const bool oneRank = std::ranges::all_of(steps, [&](const RankStep& row) { return row.rank == steps[0].rank; });
    const bool perRank = !oneRank && (oneStep || steps.size() <= mostSeparateBars);
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<StepTime>> bars;
    std::vector<StepTime> all;
    for (const RankStep& row : steps)
        bars[{row.time.step, perRank ? row.rank : noId}].push_back(all.emplace_back(row.time));

    const Text title = stepTable(steps).title;
    BarChart chart{.title = bars.size() < steps.size() ? Text::tr("%1 (mean of the devices)").arg(title) : title,
                   .horizontal = bars.size() <= mostSeparateBars};
    static const QHash<QString, std::uint32_t> colours{
        {"compute", coreKindColour(CoreKind::Cube)},
        {"exposed_communication", timeKindColour(TimeKind::Communication)},
        {"idle", timeKindColour(TimeKind::Idle)},
        {"between_steps", coreKindColour(CoreKind::Other)},
        {"copies", timeKindColour(TimeKind::Copies)}};
    const std::vector<StepPart> parts = stepParts(all);
    for (const StepPart& part : parts)
        chart.series.push_back({part.title, colours.value(part.key)});
    for (const auto& [key, times] : bars) {
        const auto [step, rank] = key;
        Filter filter = scope;
        if (step != noId)
            filter.steps = {step};
        if (rank != noId)
            filter.ranks = {rank};
        const Text stepLabel = scope.time     ? Text::tr("Chosen range")
                               : step == noId ? Text::tr("Whole capture")
                                              : Text::tr("Step %1").arg(step);
        const Text rankLabel = rank == noId ? Text() : Text::tr("Rank %1").arg(rank);
        chart.bars.push_back({perRank && oneStep ? rankLabel : Text::list({stepLabel, rankLabel}), filter,
                              Text::list({stepLabel, rankLabel})});
        const StepTime mean = meanStepOf(times);
        for (std::size_t series = 0; series < chart.series.size(); ++series)
            chart.series[series].values.push_back(parts[series].of(mean));
    }
    return chart;
}

} // namespace

Overview makeOverview(const Dataset& data, const Filter& filter) {
    const Filter scope = filter.scope();
    const std::vector<KernelRef> kernels = selectKernels(data, scope);
    const std::vector<RankStep> steps = stepsIn(data.profile(), scope);
    const std::vector<Group> cores = groupKernels(data, kernels, {GroupKey::Core});
    Table coreTable = groupTable(data, std::make_shared<const std::vector<Group>>(cores), {GroupKey::Core},
                                 totalDuration(data, kernels));
    coreTable.rows.stored();
    coreTable.title = Text::tr("Kernel time by core");
    const Breakdown breakdown = makeBreakdown(data, scope);
    return {factTable(data, scope, kernels),
            rankTable(data, scope, kernels),
            stepTable(steps),
            coreTable,
            stepChart(steps, scope),
            groupChart(data, coreTable.title, cores, GroupKey::Core, scope, topOperators),
            groupChart(data, Text::tr("Top operators"),
                       Partition(data, kernels, {GroupKey::Type}).costliest(topOperators), GroupKey::Type, scope,
                       topOperators),
            breakdown.table,
            breakdown.chart};
}

} // namespace npulens
