#include "core/query/time_cut.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/steps/copy_waits.h"
#include "core/model/device_use.h"

namespace npulens {
namespace {

template <typename Event>
std::vector<Event> cutEvents(const std::vector<Event>& events, TimeRange range) {
    std::vector<Event> kept;
    for (Event event : events) {
        if (range.overlaps(event.start, event.end)) {
            event.start = std::max(event.start, range.start);
            event.end = std::min(event.end, range.end);
            if constexpr (std::is_same_v<Event, HostEvent>)
                event.step = noId;
            kept.push_back(event);
        }
    }
    return kept;
}

/// The device runs behind, so either side of a range may be the one inside. The other is left as it is.
std::vector<MarkedRange> cutRanges(const std::vector<MarkedRange>& marked, TimeRange range) {
    const auto cut = [range](Ns& start, Ns& end) {
        if (start < 0 || !range.overlaps(start, end))
            return false;
        start = std::max(start, range.start);
        end = std::min(end, range.end);
        return true;
    };
    std::vector<MarkedRange> kept;
    for (MarkedRange each : marked)
        if (const bool onHost = cut(each.start, each.end); cut(each.deviceStart, each.deviceEnd) || onHost)
            kept.push_back(each);
    std::ranges::stable_sort(kept, {}, &MarkedRange::start);
    return kept;
}

/// noId if that row of the whole profile lies outside the range.
std::int32_t rowInCut(const Rank& rank, std::int64_t wholeRow) {
    const auto row = std::lower_bound(rank.wholeRows.begin(), rank.wholeRows.end(), wholeRow);
    return static_cast<std::int32_t>(row != rank.wholeRows.end() && *row == wholeRow ? row - rank.wholeRows.begin()
                                                                                     : noId);
}

Activity cutActivity(const Activity& whole, const Rank& rank) {
    Activity part{cutEvents(whole.operators, *rank.range), cutEvents(whole.runtimeCalls, *rank.range),
                  cutEvents(whole.collections, *rank.range)};
    part.frequencies = whole.frequencies;
    part.threads = whole.threads;
    part.queue = whole.queue;
    part.streamTasks = cutEvents(whole.streamTasks, *rank.range);
    part.synchronisations = cutEvents(whole.synchronisations, *rank.range);
    part.ranges = cutRanges(whole.ranges, *rank.range);
    for (const std::uint32_t row : rank.wholeRows)
        part.routes.push_back(whole.routes[row]);
    for (const Piece& piece : whole.pieces) {
        const std::int32_t row = rowInCut(rank, piece.row);
        if (row != noId && rank.kernels.start[row] > rank.range->start && rank.kernels.end(row) < rank.range->end)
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
    for (std::int32_t& row : rank.kernelOfCall)
        row = rowInCut(rank, row);
    measureCopyWaits(rank);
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
                  "count only with the part inside, and ranks and links are compared over the steps that it touches.")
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
