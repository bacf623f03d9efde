#include "core/analyses/idle/rank_idle.h"

#include "core/analyses/idle/gap_cutter.h"

#include <cmath>

namespace npulens {
namespace {

/// A stretch of one device whose gaps count.
struct IdleWindow {
    TimeRange time;
    std::int64_t step = noId;
    IdlePlace place = IdlePlace::InStep;
    bool isListed = true; ///< The step table's idle time holds it.
};

/// Lays the rows of the step table over the kernels of one device.
class IdleWindows {
public:
    IdleWindows(const Rank& whole, std::int64_t device) : m_rank(whole) {
        const KernelTable& kernels = whole.kernels;
        auto span = m_spans.end();
        for (qsizetype row = 0; whole.startTimesUsable && row < kernels.size(); ++row) {
            if (device != noId && kernels.device[row] != device)
                continue;
            const TimeRange kernel{kernels.start[row], kernels.end(row)};
            if (keepsBusy(kernels, row, device))
                busy.add(kernel.start, kernel.end);
            m_whole = kernel.united(m_whole.value_or(kernel));
            if (span == m_spans.end() || span->first != kernels.step[row])
                span = m_spans.try_emplace(kernels.step[row], kernel).first;
            span->second = span->second.united(kernel);
        }
        m_spans.erase(noId);
    }

    /// `range` is that of a profile that was cut. Returns the idle time that the kernels cannot place.
    Ns add(const StepTime& time, const std::optional<TimeRange>& range) {
        const auto own = m_spans.find(time.step);
        if (!m_whole || (time.step != noId && own == m_spans.end() && !(m_spans.empty() && m_rank.steps().size() == 1)))
            return time.idle;
        TimeRange inside = own != m_spans.end() ? own->second : *m_whole;
        if (range)
            inside = {std::max(inside.start, range->start), std::min(inside.end, range->end)};
        const auto next = own != m_spans.end() ? std::next(own) : own;
        const bool isFollowed = next != m_spans.end() && next->second.start > inside.start;
        if (isFollowed)
            inside.end = std::min(inside.end, next->second.start);
        Ns left = time.idle - take({inside, time.step});
        // The table is rounded to a quarter of a microsecond, and so are the gaps that it sums.
        const auto matters = [&time](Ns rest) { return rest > std::max<Ns>(1000, time.idle / 10'000); };

        if (isFollowed) {
            const Ns end = next->second.start;
            const Ns split = !matters(left)                              ? inside.end
                             : matters(idleIn({inside.end, end}) - left) ? inside.end + left
                                                                         : end;
            left -= take({{inside.end, split}, time.step, IdlePlace::BetweenSteps});
            if (next->first == time.step + 1)
                take({{split, end}, time.step, IdlePlace::BetweenSteps, false});
        } else if (!range) {
            left -= addEdges(time, inside, matters(left) ? left : 0);
        }
        return matters(left) ? left : 0;
    }

    /// For steps that cannot be told apart, since the kernels have none.
    bool addAllSteps(std::span<const StepTime> times) {
        const bool arePooled = m_whole && m_spans.empty() && times.size() > 1 && times.size() == m_rank.steps().size();
        if (arePooled)
            take({*m_whole});
        return arePooled;
    }

    Coverage busy;
    std::vector<IdleWindow> windows;

private:
    Ns idleIn(TimeRange range) const { return range.length() - busy.within(range.start, range.end); }

    /// Returns its idle time.
    Ns take(const IdleWindow& window) {
        if (window.time.length() <= 0)
            return 0;
        windows.push_back(window);
        return idleIn(window.time);
    }

    /// The profiler's table reaches from the first task to the last, which may be copies. A lone step lasts as long as
    /// its window on the host. Returns how much of `listed` was placed.
    Ns addEdges(const StepTime& time, TimeRange inside, Ns listed) {
        if (!m_rank.activity)
            return 0;
        const Activity& activity = *m_rank.activity;
        const bool isFirst = inside.start == m_whole->start;
        const Ns firstTask = activity.streamTasks.empty() ? inside.start : activity.streamTasks.front().start;
        const Ns before = isFirst ? std::clamp<Ns>(inside.start - firstTask, 0, listed) : 0;
        const TimeRange ofTable{inside.start - before, inside.end + listed - before};
        const auto onHost = std::ranges::find(activity.steps, time.step, &StepWindow::step);
        const Ns beyond = onHost != activity.steps.end() ? std::max<Ns>(0, time.beyond) : 0;
        const Ns early = beyond > 0 && isFirst ? std::clamp<Ns>(ofTable.start - onHost->start, 0, beyond) : 0;
        take({{ofTable.start - early, ofTable.start}, time.step, IdlePlace::Edge, false});
        take({{ofTable.end, ofTable.end + beyond - early}, time.step, IdlePlace::Edge, false});
        return take({{ofTable.start, inside.start}, time.step, IdlePlace::Edge}) +
               take({{inside.end, ofTable.end}, time.step, IdlePlace::Edge});
    }

    const Rank& m_rank;
    std::optional<TimeRange> m_whole;
    std::map<std::int64_t, TimeRange> m_spans; ///< Of each step's kernels.
};

Ns roundedMean(Ns sum, std::int64_t count) {
    return (sum + count / 2) / std::max<std::int64_t>(1, count);
}

class IdleLedger {
public:
    IdleLedger(const Dataset& data, std::uint32_t rank, std::size_t mostGaps)
        : m_data(data), m_mostGaps(mostGaps), m_result{rank} {}

    void addDevice(std::int64_t device, std::span<const StepTime> times) {
        const Profile& job = m_data.profile().wholeJob();
        IdleWindows laid(job.ranks[m_result.rank], device);
        const bool arePooled = laid.addAllSteps(times);
        for (const StepTime& time : times) {
            if (const Ns unplaced = arePooled ? 0 : laid.add(time, m_data.profile().ranks[m_result.rank].range);
                unplaced > 0)
                book({.reason = {IdleCause::Unknown, IdleDetail::StepTable}}, unplaced, {});
            m_listed += time.idle;
            m_working += time.compute + time.exposedCommunication;
            m_tails += static_cast<int>(!time.lacksTail);
            m_result.hasSteps = time.step != noId;
        }
        m_steps += std::ssize(times);
        if (laid.windows.empty())
            return;

        std::vector<IdleWindow>& windows = laid.windows;
        std::ranges::sort(windows, {}, [](const IdleWindow& window) { return window.time.start; });
        TimeRange extent = windows.front().time;
        for (const IdleWindow& window : windows)
            extent = extent.united(window.time);
        // The walk begins with the capture, so that no reason depends on the chosen steps.
        extent.start = std::min(extent.start, job.ranks[m_result.rank].kernels.start.front());
        auto first = windows.cbegin();
        cutIdleGaps(job, m_result.rank, device, laid.busy, extent, [&](const IdleGap& gap) {
            while (first != windows.cend() && first->time.end <= gap.time.start)
                ++first;
            auto last = first;
            while (last != windows.cend() && last->time.start < gap.time.end)
                ++last;
            if (first != last)
                addGap(gap, {first, last});
        });
    }

    RankIdle finish() {
        fitToStepTable();
        // Rounding the running sums keeps the totals exact, but sites are in the order of string ids, which varies.
        const auto perStep = [this](auto& sums, bool carriesOver) {
            IdleSum running;
            const auto next = [](Ns& value, Ns& sum, std::int64_t count) {
                const Ns before = std::exchange(sum, sum + value);
                value = roundedMean(sum, count) - roundedMean(before, count);
            };
            for (auto& [key, sum] : sums) {
                running = carriesOver ? running : IdleSum();
                next(sum.listed, running.listed, m_steps);
                // The last step has no time after it.
                for (std::size_t place = 0; place < idlePlaceCount; ++place)
                    next(sum.byPlace[place], running.byPlace[place],
                         static_cast<IdlePlace>(place) == IdlePlace::BetweenSteps && m_tails > 0 ? m_tails : m_steps);
            }
            std::erase_if(sums,
                          [](const auto& entry) { return entry.second.listed == 0 && entry.second.total() == 0; });
        };
        perStep(m_result.reasons, true);
        perStep(m_result.sites, false);
        m_result.length = roundedMean(m_working, m_steps) + m_result.total();
        return std::move(m_result);
    }

private:
    static TimeRange common(TimeRange one, TimeRange other) {
        return {std::max(one.start, other.start), std::min(one.end, other.end)};
    }

    void addGap(const IdleGap& gap, std::span<const IdleWindow> windows) {
        m_parts.clear();
        for (const IdleWindow& window : windows) {
            for (IdlePiece piece : gap.pieces) {
                piece.time = common(piece.time, window.time);
                if (piece.time.length() <= 0)
                    continue;
                if (piece.reason.detail == IdleDetail::Unlinked && window.place != IdlePlace::InStep)
                    piece.reason = {IdleCause::Unknown,
                                    window.place == IdlePlace::Edge ? IdleDetail::Edge : IdleDetail::BetweenSteps};
                book(piece, piece.time.length(), window);
                m_parts.push_back(piece);
            }
        }
        if (!m_parts.empty())
            keepIfLong({{m_parts.front().time.start, m_parts.back().time.end},
                        windows.front().step,
                        windows.front().place,
                        gap.next});
    }

    void book(const IdlePiece& piece, Ns time, const IdleWindow& window) {
        const auto addTo = [&](IdleSum& sum) {
            sum.listed += window.isListed ? time : 0;
            sum.byPlace[static_cast<std::size_t>(window.place)] += time;
            if (piece.time.length() > sum.longest.length())
                sum.longest = piece.time;
        };
        addTo(m_result.reasons[piece.reason]);
        const StringId line = m_data.ownFrame(piece.stack);
        if (line != StringId::None || piece.name != StringId::None)
            addTo(m_result.sites[{{line, line == StringId::None ? piece.name : StringId::None}, piece.reason}]);
    }

    void keepIfLong(LongGap gap) {
        std::vector<LongGap>& heap = m_result.gaps;
        const auto length = [](const LongGap& each) { return each.time.length(); };
        if (heap.size() == m_mostGaps) {
            if (heap.empty() || length(gap) <= length(heap.front()))
                return;
            std::ranges::pop_heap(heap, std::greater(), length);
            heap.pop_back();
        }
        std::map<IdleReason, Ns> ofReason;
        for (const IdlePiece& piece : m_parts) {
            gap.byCause[static_cast<std::size_t>(piece.reason.cause)] += piece.time.length();
            ofReason[piece.reason] += piece.time.length();
        }
        gap.main = std::ranges::max(m_parts, {}, [&](const IdlePiece& piece) {
            return std::pair(ofReason[piece.reason], piece.time.length());
        });
        heap.push_back(gap);
        std::ranges::push_heap(heap, std::greater(), length);
    }

    /// The largest part takes up what the table has rounded.
    void fitToStepTable() {
        Ns measured = 0;
        for (const auto& [reason, sum] : m_result.reasons)
            measured += sum.listed;
        const auto change = [](IdleSum& sum, Ns by) {
            sum.listed += by;
            Ns& most = *std::ranges::max_element(sum.byPlace);
            most = std::max<Ns>(0, most + by);
        };
        const auto largest =
            std::ranges::max_element(m_result.reasons, {}, [](const auto& e) { return e.second.listed; });
        const Ns missing = m_listed - measured;
        if (measured > 0 && std::abs(missing) <= largest->second.listed / 100)
            return change(largest->second, missing);
        if (missing >= 0)
            return book({.reason = {IdleCause::Unknown, IdleDetail::StepTable}}, missing, {});

        m_result.isScaled = -missing > 1000 * m_steps;
        const double factor = static_cast<double>(m_listed) / static_cast<double>(measured);
        Ns running = 0;
        Ns given = 0;
        for (auto& [reason, sum] : m_result.reasons) {
            running += sum.listed;
            const Ns due = running == measured ? m_listed : std::llround(static_cast<double>(running) * factor);
            change(sum, due - given - sum.listed);
            given = due;
        }
    }

    const Dataset& m_data;
    std::size_t m_mostGaps;
    RankIdle m_result;
    IdlePieces m_parts; ///< Of the gap at hand.
    std::int64_t m_steps = 0;
    std::int64_t m_tails = 0;
    Ns m_listed = 0;
    Ns m_working = 0;
};

} // namespace

Ns RankIdle::total() const {
    Ns all = 0;
    for (const auto& [reason, sum] : reasons)
        all += sum.total();
    return all;
}

RankIdle idleOfRank(const Dataset& data, std::uint32_t rank, const std::set<std::int64_t>& steps,
                    std::size_t mostGaps) {
    const bool byDevice = data.profile().wholeJob().ranks[rank].devices().size() > 1;
    std::map<std::int64_t, std::vector<StepTime>> ofDevice;
    for (const StepTime& time : data.profile().ranks[rank].stepTimes)
        if (steps.empty() || steps.contains(time.step))
            ofDevice[byDevice ? time.device : noId].push_back(time);
    IdleLedger ledger(data, rank, mostGaps);
    for (const auto& [device, times] : ofDevice)
        ledger.addDevice(device, times);
    return ledger.finish();
}

} // namespace npulens
