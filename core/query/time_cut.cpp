#include "core/query/time_cut.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/model/device_use.h"

namespace npulens {
namespace {

std::vector<HostEvent> cutEvents(const std::vector<HostEvent>& events, TimeRange range) {
    std::vector<HostEvent> kept;
    for (HostEvent event : events) {
        if (range.overlaps(event.start, event.end)) {
            event.start = std::max(event.start, range.start);
            event.end = std::min(event.end, range.end);
            event.step = noId;
            kept.push_back(event);
        }
    }
    return kept;
}

Activity cutActivity(const Activity& whole, const Rank& rank) {
    Activity part{cutEvents(whole.operators, *rank.range), cutEvents(whole.runtimeCalls, *rank.range),
                  cutEvents(whole.collections, *rank.range)};
    part.frequencies = whole.frequencies;
    for (const Piece& piece : whole.pieces) {
        const auto row = std::ranges::lower_bound(rank.wholeRows, piece.row) - rank.wholeRows.begin();
        if (row < rank.wholeRows.size() && rank.wholeRows[row] == piece.row &&
            rank.kernels.start[row] > rank.range->start && rank.kernels.end(row) < rank.range->end)
            part.pieces.emplace_back(piece).row = row;
    }
    return part;
}

/// Returns the steps that the range touches.
std::set<std::int64_t> cutRank(Rank& rank, TimeRange range) {
    const KernelTable whole = rank.kernels;
    std::set<std::int64_t> steps;
    rank.range = range;
    rank.stepTimes.clear();
    std::vector<qsizetype> rows;
    for (qsizetype row = 0; rank.startTimesUsable && row < whole.size(); ++row)
        if (range.overlaps(whole.start[row], whole.end(row)))
            rows.push_back(row);
    rank.wholeRows = {rows.begin(), rows.end()};
    KernelTable& kernels = rank.kernels = whole.only(rows);
    kernels.step.fill(noId);
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const Ns end = std::min(kernels.end(row), range.end);
        kernels.start[row] = std::max(kernels.start[row], range.start);
        kernels.duration[row] = end - kernels.start[row];
    }

    for (const auto& [device, use] : deviceUse(rank.startTimesUsable ? whole : KernelTable())) {
        if (range.overlaps(use.span.start, use.span.end))
            rank.stepTimes.push_back(use.timeWithin(
                {std::max(range.start, use.span.start), std::min(range.end, use.span.end)}, noId, device));
        for (const StepWindow& window : use.steps)
            if (range.overlaps(window.start, window.end))
                steps.insert(window.step);
    }
    if (rank.activity)
        rank.activity = std::make_shared<const Activity>(cutActivity(*rank.activity, rank));
    return steps;
}

} // namespace

Profile cutTo(const Profile& whole, const TimeFilter& time) {
    Profile part = whole;
    part.whole = whole.wholeJob().shared_from_this();
    std::vector<std::set<std::int64_t>> touched(part.ranks.size());
    parallelFor(part.ranks.size(), [&](std::size_t index, std::size_t) {
        touched[index] = cutRank(part.ranks[index], time.on(part.ranks[index].id));
    });
    std::set<std::int64_t>& steps = part.stepsOfRange.emplace();
    for (std::set<std::int64_t>& more : touched)
        steps.merge(more);
    part.diagnostics.push_back(
        {"time-range",
         Diagnostic::Level::Note,
         whole.path,
         Text::tr("Figures are for a chosen range of %1, as if it were the whole capture. Kernels that cross its edges "
                  "count with their part inside, and ranks and links are compared over the steps that it touches.")
             .arg(formatDuration(time.range.length())),
         {}});
    return part;
}

Ns originOf(const Profile& profile) {
    std::optional<Ns> origin;
    const auto add = [&origin](Ns time) { origin = std::min(time, origin.value_or(time)); };
    for (const Rank& rank : profile.ranks) {
        if (rank.startTimesUsable && rank.kernels.size() > 0)
            add(rank.kernels.start.front());
        if (rank.activity && !rank.activity->steps.empty())
            add(rank.activity->steps.front().start);
        if (const ComponentMemory* total = rank.memory ? rank.memory->total() : nullptr)
            add(total->allocated.samples().front().time);
    }
    return origin.value_or(0);
}

} // namespace npulens
