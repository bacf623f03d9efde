#include "core/result/path_lead.h"

#include "core/base/statistics.h"
#include "core/derive/replay/prediction.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

Lead leadToPath(const Profile& profile, std::span<const PathPiece> pieces) {
    const JobGraph& graph = graphOf(profile);
    Lead lead{.place = Lead::Place::Timeline, .title = Text::tr("Critical path")};
    for (const PathPiece& piece : pieces) {
        const RankGraph& rank = graph.ranks[piece.node.rank];
        Occurrences& where = lead.where[profile.ranks[piece.node.rank].id];
        const std::int32_t row = rowOfNode(profile, piece.node);
        if (piece.what == PathPiece::What::Node && endsStep(graph.at(piece.node).kind) && row != noId &&
            rank.lender == piece.node.rank)
            where.kernels.push_back(row);
        const TimeRange time = piece.time.shifted(-rank.shift);
        if (!where.stretches.empty() && where.stretches.back().end == time.start)
            where.stretches.back().end = time.end;
        else
            where.stretches.push_back(time);
    }
    return lead;
}

Lead leadToPath(const Profile& profile, const std::set<std::int64_t>& steps) {
    return checkReplay(profile, steps).measured > 0
               ? leadToPath(profile, criticalPathOf(profile).pieces[typicalStepOfPath(profile, steps)])
               : Lead();
}

Column pathColumn() {
    return {"path_ns", Text::tr("On the path"), Column::Kind::Duration, Column::Audience::All,
            Text::tr("The part of the total that is on the critical path. Making the rest faster gains nothing.")};
}

std::optional<Ns> timeOnPath(const Dataset& data, KernelRefs kernels) {
    const Profile& profile = data.profile();
    const bool skipsRanks = !profile.runs.empty() && profile.runs[profile.run].ranks.size() > profile.ranks.size();
    if (!profile.complete || skipsRanks || kernels.empty() ||
        !hasTimedKernels(profile.wholeJob().ranks[kernels.front().rank]))
        return std::nullopt;
    const std::vector<std::vector<Ns>>& times = timesOnPath(profile);
    Ns total = 0;
    for (const KernelRef ref : kernels)
        if (!times[ref.rank].empty())
            total += std::min(data.at(&KernelTable::duration, ref), times[ref.rank][data.rank(ref).wholeRow(ref.row)]);
    return total;
}

std::size_t typicalStepOfPath(const Profile& profile, const std::set<std::int64_t>& steps) {
    std::vector<std::pair<Ns, std::size_t>> lengths;
    for (std::size_t step = 0; step < graphOf(profile).steps.size(); ++step)
        if (includes(steps, graphOf(profile).steps[step]))
            lengths.emplace_back(criticalPathOf(profile).steps[step].length(), step);
    return lowerMedian(lengths).second;
}

} // namespace npulens
