#include "core/analyses/path/path_chart.h"

#include "core/analyses/path/path_parts.h"
#include "core/base/format.h"
#include "core/result/path_lead.h"

namespace npulens {
namespace {

/// Neighbouring pieces on one rank that are drawn as one, in the kind that has most of their time.
struct PathRun {
    std::span<const PathPiece> pieces;
    std::array<Ns, 4> ofKind{};

    TimeRange time() const { return {pieces.front().time.start, pieces.back().time.end}; }
    std::uint32_t rank() const { return pieces.front().node.rank; }
    std::size_t kind() const { return std::ranges::max_element(ofKind) - ofKind.begin(); }
};

std::vector<PathRun> runsOfPath(const JobGraph& graph, std::span<const PathPiece> pieces, Ns shortest) {
    std::vector<PathRun> runs;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const PathPiece& piece = pieces[index];
        const auto kind = static_cast<std::size_t>(kindOfPiece(graph, piece));
        const bool joins =
            !runs.empty() && runs.back().rank() == piece.node.rank &&
            (runs.back().kind() == kind || piece.time.length() < shortest || runs.back().time().length() < shortest);
        PathRun& run = joins ? runs.back() : runs.emplace_back();
        run.pieces = pieces.subspan(index - run.pieces.size(), run.pieces.size() + 1);
        run.ofKind[kind] += piece.time.length();
    }
    return runs;
}

} // namespace

Picture pathChart(const Profile& profile, const Steps& steps) {
    constexpr Ns finestShare = 1000;
    const JobGraph& graph = graphOf(profile);
    const std::size_t step = typicalStepOfPath(profile, steps);
    const TimeRange span = criticalPathOf(profile).steps[step];
    const std::vector<PathRun> runs =
        runsOfPath(graph, criticalPathOf(profile).pieces[step], span.length() / finestShare);
    LaneChart chart;
    std::map<std::uint32_t, std::size_t> lanes;
    for (const PathRun& run : runs)
        lanes[run.rank()] = 0;
    for (auto& [rank, lane] : lanes) {
        lane = chart.lanes.size();
        chart.lanes.push_back(Text::tr("Rank %1").arg(profile.ranks[rank].id));
    }
    for (const PathRun& run : runs) {
        const TimeRange time = run.time().shifted(-span.start);
        const std::size_t lane = lanes[run.rank()];
        if (!chart.boxes.empty() && chart.boxes.back().lane != lane)
            chart.arrows.push_back({chart.boxes.back().lane, time.start, lane, time.start});
        std::vector<Text> lines{chart.lanes[lane]};
        for (std::size_t kind = 0; kind < run.ofKind.size(); ++kind)
            if (run.ofKind[kind] > 0)
                lines.push_back(Text::tr("%1: %2")
                                    .arg(pathKindTitle(static_cast<PathKind>(kind)))
                                    .arg(formatDuration(run.ofKind[kind])));
        chart.boxes.push_back({lane, time, run.kind(), {}, Text::lines(lines), leadToPath(profile, run.pieces)});
    }
    Picture picture{graph.hasSteps() ? Text::tr("The critical path of step %1").arg(graph.steps[step])
                                     : Text::tr("Critical path"),
                    std::move(chart)};
    for (const PathKind kind : {PathKind::Compute, PathKind::Communication, PathKind::Host, PathKind::Other})
        picture.series.push_back({pathKindTitle(kind), pathKindColour(kind)});
    return picture;
}

} // namespace npulens
