#include "core/derive/replay/prediction.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/derived.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/replay.h"

namespace npulens {
namespace {

struct UneditedSteps {
    std::vector<TimeRange> measured;
    std::vector<TimeRange> replayed;
    std::vector<TimeRange> withUsualLags;
};

UneditedSteps replayUnedited(const Profile& profile) {
    const JobGraph& graph = graphOf(profile);
    const EditedGraph nothing = applyEdit(profile, {}, LikelyAssumption);
    UneditedSteps steps;
    runTogether({[&] { steps.replayed = Replay(graph, nothing).steps(); },
                 [&] { steps.withUsualLags = Replay(graph, nothing, LikelyAssumption, Replay::Lags::Usual).steps(); },
                 [&] { steps.measured = measuredSteps(graph); }});
    return steps;
}

Ns stepAfter(const JobGraph& graph, const EditedGraph& edited, const Steps& steps,
             Assumption assumption = LikelyAssumption, Replay::Lags lags = Replay::Lags::Measured) {
    return meanLength(graph, Replay(graph, edited, assumption, lags).steps(), steps);
}

/// Per step, on the rank where the edit changes most.
Ns timeChangedBy(const JobGraph& graph, const EditedGraph& edited) {
    Ns most = 0;
    for (std::size_t rank = 0; rank < graph.ranks.size(); ++rank) {
        double changed = 0;
        for (std::size_t index = 0; index < edited.ranks[rank].durations.size(); ++index)
            changed += static_cast<double>(
                std::abs(edited.ranks[rank].durations[index] - graph.ranks[rank].nodes[index].duration));
        most = std::max<Ns>(most, std::llround(std::min(1e18, changed)));
    }
    return most / std::ssize(graph.steps);
}

/// Waiting for absent ranks, and what ranks without kernels do between their calls. Per step, on the rank that has
/// most.
Ns timeOfUnknownWork(const JobGraph& graph) {
    Ns most = 0;
    for (const RankGraph& rank : graph.ranks) {
        Ns time = 0;
        for (const Node& node : rank.nodes)
            if (node.kind == NodeKind::AbsentWait || node.kind == NodeKind::Unrecorded ||
                node.kind == NodeKind::Unsplit)
                time += node.duration;
        most = std::max(most, time);
    }
    return most / std::ssize(graph.steps);
}

/// The ranks of the job of which the graph has nothing.
std::set<std::int64_t> ranksNotReplayed(const Profile& profile) {
    std::set<std::int64_t> absent = clusterOf(profile).missingRanks;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index)
        if (graphOf(profile).ranks[index].nodes.empty())
            absent.insert(profile.ranks[index].id);
    return absent;
}

} // namespace

double ReplayCheck::error() const {
    const Ns miss = std::max(std::abs(replayed - measured), std::abs(withUsualLags - measured));
    return measured > 0 ? static_cast<double>(miss) / static_cast<double>(measured) : 0;
}

ReplayCheck checkReplay(const Profile& profile, const Steps& steps) {
    const JobGraph& graph = graphOf(profile);
    if (graph.isEmpty())
        return {};
    const UneditedSteps& unedited = derived<replayUnedited>(profile);
    return {meanLength(graph, unedited.measured, steps), meanLength(graph, unedited.replayed, steps),
            meanLength(graph, unedited.withUsualLags, steps),
            std::ranges::max_element(graph.ranks, {}, &RankGraph::unexplainedIdle)->unexplainedIdle /
                std::ssize(graph.steps)};
}

Ns doubtfulTimeOf(const Profile& profile) {
    const JobGraph& graph = graphOf(profile);
    return graph.isEmpty()
               ? 0
               : std::ranges::max_element(graph.ranks, {}, &RankGraph::doubtful)->doubtful / std::ssize(graph.steps);
}

Text whyNoReplay() {
    return Text::tr("No rank has kernels or communication with start times. Capture with ProfilerActivity.NPU, and "
                    "copy kernel_details.csv or the profiler database.");
}

Ns gainOf(const Profile& profile, const Edit& edit, const Steps& steps) {
    const Ns unedited = checkReplay(profile, steps).replayed;
    // A replay takes up to 16 bytes for each node, so those of a very large job take turns.
    constexpr std::size_t mostNodesSideBySide = 16'000'000;
    static std::mutex turn;
    const auto lock =
        graphOf(profile).nodeCount() > mostNodesSideBySide ? std::unique_lock(turn) : std::unique_lock<std::mutex>();
    return unedited - stepAfter(graphOf(profile), applyEdit(profile, edit, LikelyAssumption), steps);
}

std::optional<Prediction> predict(const Profile& profile, const Edit& edit, const Steps& steps) {
    const ReplayCheck check = checkReplay(profile, steps);
    if (!check.holds())
        return std::nullopt;
    if (edit.empty())
        return Prediction{check.replayed, check.replayed, check.replayed};
    const JobGraph& graph = graphOf(profile);
    // Only the tight assumption edits otherwise.
    const EditedGraph edited = applyEdit(profile, edit, LikelyAssumption);
    Ns likely = 0;
    Ns withUsualLags = 0;
    Ns loose = 0;
    Ns tight = 0;
    runTogether({[&] { tight = stepAfter(graph, applyEdit(profile, edit, TightAssumption), steps, TightAssumption); },
                 [&] { likely = stepAfter(graph, edited, steps); },
                 [&] { withUsualLags = stepAfter(graph, edited, steps, LikelyAssumption, Replay::Lags::Usual); },
                 [&] { loose = stepAfter(graph, edited, steps, LooseAssumption); }});
    auto [low, high] = std::minmax({likely, withUsualLags + check.replayed - check.withUsualLags, loose, tight});

    // A fixed delay that is really a wait could absorb the change, or grow by as much.
    const Ns doubtful = doubtfulTimeOf(profile);
    const Ns margin =
        doubtful == 0 ? 0
                      : std::min(doubtful, std::max(std::abs(likely - check.replayed), timeChangedBy(graph, edited)));
    low = std::max<Ns>(0, low - margin);
    high += margin;
    // A rank whose work is not known may set the pace next.
    if (!ranksNotReplayed(profile).empty() || std::ranges::any_of(graph.ranks, &RankGraph::lacksKernels))
        high = std::max(high, check.replayed);
    // Or the change reaches that work too.
    const Ns unknown = timeOfUnknownWork(graph);
    for (const Change& change : edit) {
        if (change.target > Change::Target::Host || (change.rank != noId && !change.where))
            continue;
        const Ns moved = std::llround(static_cast<double>(unknown) * (change.factor - 1));
        low = std::min(low, std::max<Ns>(0, likely + moved));
        high = std::max(high, likely + moved);
    }
    // Shorter work never makes a step longer, nor longer work shorter.
    const auto allScale = [&edit](double least, double most) {
        return std::ranges::all_of(edit, [=](const Change& change) {
            return change.target <= Change::Target::Host && change.factor >= least && change.factor <= most;
        });
    };
    high = allScale(0, 1) ? std::min(high, std::max(likely, check.replayed)) : high;
    low = allScale(1, INFINITY) ? std::max(low, std::min(likely, check.replayed)) : low;
    // A host that was not recorded may be only just ahead of its device.
    const bool slowsUnknownHost =
        std::ranges::any_of(edit,
                            [](const Change& change) {
                                return change.target == Change::Target::Host && change.factor > 1 && !change.where;
                            }) &&
        std::ranges::any_of(graph.ranks, [](const RankGraph& rank) { return !rank.hasHost && !rank.nodes.empty(); });
    return Prediction{likely, low, slowsUnknownHost ? std::nullopt : std::optional(high)};
}

Diagnostics replayDiagnostics(const Profile& cutOrWhole, const Steps& steps) {
    using Level = Diagnostic::Level;
    const Profile& profile = cutOrWhole.wholeJob();
    const JobGraph& graph = graphOf(profile);
    Diagnostics found;
    const auto count = [&](const char* code, Level level, std::int64_t number, const Text& cause,
                           const Text& nextStep) {
        if (number > 0)
            found.push_back({code, level, profile.path, cause.arg(number), nextStep, 0, -1, number});
    };
    const auto name = [&](const char* code, Level level, const std::set<std::int64_t>& ranks, const Text& cause,
                          const Text& nextStep) {
        if (!ranks.empty())
            found.push_back(
                {code, level, profile.path, cause.arg(formatRangesBriefly(ranks)), nextStep, 0, -1, std::ssize(ranks)});
    };
    const auto ranksThat = [&](const auto& passes) {
        std::set<std::int64_t> ids;
        for (std::uint32_t index = 0; index < graph.ranks.size(); ++index)
            if (!graph.ranks[index].nodes.empty() && passes(graph.ranks[index], index))
                ids.insert(profile.ranks[index].id);
        return ids;
    };
    const ReplayCheck check = checkReplay(profile, steps);
    if (check.measured > 0 && !check.holds())
        found.push_back(
            {"replay-misses", Level::Warning, profile.path,
             Text::tr("The replay differs from the measured step by %1, so no predictions are made.")
                 .arg(formatShare(check.error())),
             Text::tr("The device waits for something that the capture does not show. Capture all ranks with "
                      "ProfilerActivity.CPU and profiler_level=Level1.")});
    if (check.holds() && !check.explainsIdleTime())
        found.push_back(
            {"replay-uncertain", Level::Warning, profile.path,
             Text::tr("A device idles for %1 of the step although its work was launched. The critical path "
                      "and the predictions are uncertain, and the savings of findings are upper bounds.")
                 .arg(formatShare(static_cast<double>(check.unexplainedIdle) / static_cast<double>(check.measured))),
             Text::tr("Check that no kernels or events were dropped from the capture.")});
    name("replay-absent-ranks", Level::Note, ranksNotReplayed(profile),
         Text::tr("The replay has no data for these ranks, so waiting for them is a fixed delay: %1."), {});
    name("replay-borrowed-kernels", Level::Note,
         ranksThat([](const RankGraph& rank, std::uint32_t index) { return rank.lender != index; }),
         Text::tr("These ranks have no kernel table, and are replayed with the kernels of a rank that makes the same "
                  "calls: %1."),
         {});
    name("replay-no-kernels", Level::Warning,
         ranksThat([](const RankGraph& rank, std::uint32_t) { return rank.lacksKernels; }),
         Text::tr("These ranks have no kernel table, so changes to kernels or to the host do not affect them: %1."),
         Text::tr("Copy their kernel_details.csv or profiler database."));
    name("replay-no-host", Level::Note, ranksThat([](const RankGraph& rank, std::uint32_t) { return !rank.hasHost; }),
         Text::tr("These ranks have no host events, so the replay treats their idle gaps as host work: %1."),
         Text::tr("Capture with ProfilerActivity.CPU for a narrower range."));
    name("replay-unsplit", Level::Note, ranksThat([](const RankGraph& rank, std::uint32_t) {
             return std::ranges::any_of(rank.nodes, [](const Node& node) { return node.kind == NodeKind::Unsplit; });
         }),
         Text::tr("On these ranks some transfers may include waiting for ranks that were not captured, so faster "
                  "transfers may gain less than predicted: %1."),
         profile.isGpu() ? Text::tr("Capture all ranks.") : Text::tr("Capture all ranks, with profiler_level=Level1."));
    count("replay-hidden-waits", Level::Note, graph.hiddenWaits,
          Text::tr(
              "Idle gaps that end at the same time across a group, and are treated as unrecorded communication: %1."),
          {});
    count("replay-unmatched", Level::Warning, meetingsOf(profile).unmatched,
          Text::tr("Communication operators with no counterpart on another rank: %1."),
          Text::tr("The replay treats them as fixed delays, which widens the range of its predictions."));
    count("replay-cycle", Level::Warning, graph.cycles,
          Text::tr("Communication operators that would form a circular wait: %1."),
          Text::tr("The replay treats them as fixed delays, which widens the range of its predictions."));
    name("replay-unexplained", Level::Note, ranksThat([&](const RankGraph& rank, std::uint32_t) {
             Ns unexplained = 0;
             for (const Node& node : rank.nodes)
                 unexplained += node.kind == NodeKind::Unexplained ? node.duration : 0;
             return unexplained * 200 > check.measured * std::ssize(graph.steps);
         }),
         Text::tr("On these ranks, some tasks start late for no recorded reason, as if events were missing: %1."),
         Text::tr("The replay treats them as fixed delays, which widens the range of its predictions."));
    return found;
}

} // namespace npulens
