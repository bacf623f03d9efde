#include "core/analyses/idle/idle_analysis.h"

#include "core/analyses/idle/exposed_waits.h"
#include "core/analyses/idle/idle_tables.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/structure/structure.h"

namespace npulens {
namespace {

/// Of the chosen ranks that have times in the chosen steps.
RankIdles idleOfRanks(const Context& context, std::size_t mostGaps) {
    const std::vector<Rank>& ranks = context.profile().ranks;
    std::vector<RankIdle> idles;
    for (std::uint32_t index = 0; index < ranks.size(); ++index)
        if (context.filter.hasRank(ranks[index].id) &&
            std::ranges::any_of(ranks[index].stepTimes,
                                [&](const StepTime& time) { return context.filter.hasStep(time.step); }))
            idles.push_back({index});
    // Otherwise one worker would find the layers while the others wait.
    if (std::ranges::any_of(idles,
                            [&](const RankIdle& idle) { return ranks[idle.rank].kernels.callTime.contains(-1); }))
        structureOf(context.profile(), 0);
    parallelFor(idles.size(), [&](std::size_t index, std::size_t) {
        context.progress.throwIfCancelled();
        idles[index] = idleOfRank(*context.data, idles[index].rank, context.filter.steps, mostGaps);
    });
    return std::make_shared<const std::vector<RankIdle>>(std::move(idles));
}

Ns idleTimeOf(const std::vector<JobIdle>& reasons, const std::function<bool(const IdleReason&)>& counts) {
    Ns time = 0;
    for (const JobIdle& sum : reasons)
        time += counts(sum.reason) ? sum.total : 0;
    return time;
}

Text describeIdleTime(const std::vector<RankIdle>& ranks, const std::vector<JobIdle>& reasons, Ns whole) {
    if (ranks.empty())
        return Text::tr("These ranks and steps have no step times, so their idle time is unknown.");
    if (whole == 0)
        return Text::tr("The device is never idle between its first kernel and its last.");
    Ns length = 0;
    for (const RankIdle& rank : ranks)
        length += rank.length;
    std::vector<Text> sentences{(ranks.front().hasSteps
                                     ? Text::tr("The device idles for %1 per step, or %2 of the step.")
                                     : Text::tr("The device idles for %1, or %2 of the capture."))
                                    .arg(formatDuration(whole))
                                    .arg(formatShare(shareOf(whole * std::ssize(ranks), length)))};
    if (ranks.size() > 1)
        sentences.push_back(Text::tr("That is the mean across %1 ranks.").arg(std::ssize(ranks)));
    const std::array places{
        std::pair(IdlePlace::BetweenSteps, Text::tr("Of that, %1 lies between steps.")),
        std::pair(IdlePlace::Edge, Text::tr("Of that, %1 lies before the capture's first kernel or after its last."))};
    for (const auto& [place, text] : places) {
        Ns time = 0;
        for (const JobIdle& sum : reasons)
            time += sum.byPlace[static_cast<std::size_t>(place)];
        if (time > whole / 100)
            sentences.push_back(text.arg(formatDuration(time)));
    }
    const JobIdle& top = reasons.front();
    if (top.reason.detail != IdleDetail::StepTable)
        sentences.push_back(Text::tr("The largest part is \"%2\", at %1.")
                                .arg(formatDuration(top.total))
                                .arg(idleDetailTitle(top.reason)));
    return Text::sentences(sentences);
}

/// What the figures cannot tell, and what to capture.
Text describeIdleLimits(const Profile& profile, const std::vector<RankIdle>& ranks, const std::vector<JobIdle>& reasons,
                        Ns whole) {
    std::vector<Text> sentences;
    std::set<std::int64_t> scaled;
    std::set<std::int64_t> withoutKernels;
    std::set<std::int64_t> withoutHost;
    for (const RankIdle& idle : ranks) {
        const Rank& rank = profile.wholeJob().ranks[idle.rank];
        if (idle.isScaled)
            scaled.insert(rank.id);
        if (rank.kernels.size() == 0 || !rank.startTimesUsable)
            withoutKernels.insert(rank.id);
        else if (!rank.activity && rank.launchData != LaunchData::Pending)
            withoutHost.insert(rank.id);
    }
    const auto say = [&sentences](const std::set<std::int64_t>& ids, const Text& text) {
        if (!ids.empty())
            sentences.push_back(text.arg(formatRangesBriefly(ids)));
    };
    say(withoutKernels, Text::tr("These ranks have no timed kernels, so their gaps cannot be found: %1. Copy their "
                                 "kernel_details.csv and trace_view.json, or the profiler database."));
    say(withoutHost,
        Text::tr("These ranks have no host events, so their gaps are grouped by phase and layer: %1. To see the "
                 "causes, capture with ProfilerActivity.CPU, and copy trace_view.json or the profiler database."));
    say(scaled, Text::tr("On these ranks the gaps between kernels exceed the step table's idle time, so the causes "
                         "were scaled down to match: %1."));
    if (idleTimeOf(reasons, [](const IdleReason& reason) { return reason.detail == IdleDetail::NoLaunch; }) >
        whole / 10)
        sentences.push_back(Text::tr("To follow each kernel to its launch, capture with profiler_level=Level1."));
    if (idleTimeOf(reasons, [](const IdleReason& reason) { return reason.detail == IdleDetail::Held; }) > whole / 4)
        sentences.push_back(Text::tr("If a launched kernel does not start, the device may be running work that was not "
                                     "captured, such as earlier work or that of another process."));
    if (idleTimeOf(reasons, [](const IdleReason& reason) { return reason.cause == IdleCause::Host; }) > whole / 2)
        sentences.push_back(
            Text::tr("Profiling slows the host, especially with stacks, so the host's share is overstated."));
    return Text::sentences(sentences);
}

std::vector<ExposedWaits> exposedWaitsOfRanks(const Context& context, const std::vector<RankIdle>& ranks) {
    // Otherwise one worker would match the ranks' operators while the others wait.
    meetingsOf(context.profile());
    std::vector<ExposedWaits> waits(ranks.size());
    parallelFor(ranks.size(), [&](std::size_t index, std::size_t) {
        context.progress.throwIfCancelled();
        waits[index] = exposedWaitsOf(context.profile(), ranks[index].rank, context.filter.steps);
    });
    return waits;
}

Result runIdle(const Context& context) {
    const Dataset& data = *context.data;
    const bool isBrief = context.purpose == Purpose::Report;
    const std::optional<std::size_t> top = isBrief ? 10 : context.arguments.count("top");
    const std::size_t mostGaps = top.value_or(100);
    const RankIdles ranks = idleOfRanks(context, mostGaps);
    const bool areSeveral = ranks->size() > 1;
    const std::vector<JobIdle> reasons = idleByReason(data, *ranks);
    std::vector<JobIdle> sites = idleBySite(data, *ranks);
    sites.resize(std::min(sites.size(), top.value_or(sites.size())));
    const Ns whole = idleTimeOf(reasons, [](const IdleReason&) { return true; });

    Section section{Text::tr("Idle time")};
    std::vector<ResultBlock>& blocks = section.blocks;
    blocks.emplace_back(Text::sentences(
        {describeIdleTime(*ranks, reasons, whole), describeIdleLimits(context.profile(), *ranks, reasons, whole)}));
    if (reasons.size() > 1)
        blocks.emplace_back(idleReasonChart(reasons));
    if (areSeveral && whole > 0 && !isBrief)
        blocks.emplace_back(idleRankChart(data, *ranks, context.filter.scope()));
    blocks.emplace_back(Listing{"summary", idleSummaryTable(reasons, whole, areSeveral)});
    blocks.emplace_back(Listing{"lines", idleLineTable(data, sites, whole, areSeveral)});
    blocks.emplace_back(Listing{"gaps", longGapTable(data, *ranks, mostGaps)});

    Result result{.csv = [&data, ranks] { return idleCauseTable(data, ranks); }};
    if (!isBrief)
        blocks.emplace_back(Listing{"causes", result.csv()});
    const std::vector<ExposedWaits> waits = exposedWaitsOfRanks(context, *ranks);
    blocks.emplace_back(describeExposedWaits(waits));
    blocks.emplace_back(Listing{"communication", exposedWaitTable(waits, isBrief ? 16 : waits.size())});
    result.sections = {std::move(section)};
    return result;
}

} // namespace

Analysis idleAnalysis() {
    return {.id = "idle",
            .title = Text::tr("Idle time"),
            .help = Text::tr("Show why the device idles, by cause and by line"),
            .parameters = {{"top", Parameter::Kind::Count, Text::tr("Only the first N lines and gaps")}},
            .examples = {"./profile --rank 0 --top 10", "./profile --table lines -o lines.csv"},
            .run = runIdle};
}

} // namespace npulens
