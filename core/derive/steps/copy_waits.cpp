#include "core/derive/steps/copy_waits.h"

#include "core/derive/steps/step_means.h"

#include <algorithm>

namespace npulens {
namespace {

/// The copies of one device, against its kernels.
class DeviceCopies {
public:
    /// noId stands for the only device.
    DeviceCopies(const Rank& rank, std::int64_t device) {
        const KernelTable& kernels = rank.kernels;
        auto span = m_spans.end();
        for (qsizetype row = 0; row < kernels.size(); ++row) {
            if (device != noId && kernels.device[row] != device)
                continue;
            const TimeRange kernel{kernels.start[row], kernels.end(row)};
            m_busy.add(kernel.start, kernel.end);
            m_whole = kernel.united(m_whole.value_or(kernel));
            if (span == m_spans.end() || span->first != kernels.step[row])
                span = m_spans.try_emplace(kernels.step[row], kernel).first;
            span->second = span->second.united(kernel);
        }
        // Where copies overlap, the time goes to the one that began first.
        const std::vector<StreamTask>& tasks = rank.activity->streamTasks;
        for (std::uint32_t index = 0; index < tasks.size(); ++index) {
            const StreamTask& task = tasks[index];
            const Ns start = m_copies.empty() ? task.start : std::max(task.start, m_copies.back().end);
            if (task.kind == StreamTaskKind::Copy && (device == noId || task.device == device) && task.end > start)
                m_copies.push_back({start, task.end, index});
        }
    }

    void measure(StepTime& time, const std::optional<TimeRange>& range, QList<CopyWait>& waits) const {
        const auto take = [&](TimeRange within, Ns most) { return addWaits(within, most, time.step, waits); };
        const std::optional<TimeRange> span = range ? range : time.step == noId ? m_whole : spanOf(time.step);
        if (!span)
            return;
        const Ns idleBetween = time.between - time.busyBetween;
        if (time.step != noId && spanOf(time.step + 1)) {
            const Ns end = span->start + time.length();
            time.copyInside = take({span->start, end - time.between}, time.idleInside());
            time.copyBetween = take({end - time.between, end}, idleBetween);
            return;
        }
        // With no step after it, what it lasts beyond its kernels may lie on either side of them.
        time.copyInside = take(*span, time.idleInside());
        const Ns beyond = time.length() - span->length();
        const Ns inside =
            std::clamp<Ns>(beyond - time.between, 0, std::max<Ns>(0, time.idleInside() - time.copyInside));
        const bool follows = time.step != noId && spanOf(time.step - 1);
        Ns around = follows ? 0 : take({span->start - beyond, span->start}, inside + idleBetween);
        around += take({span->end, span->end + beyond}, inside + idleBetween - around);
        time.copyInside += std::min(around, inside);
        time.copyBetween = around - std::min(around, inside);
    }

private:
    struct Stretch {
        Ns start;
        Ns end;
        std::uint32_t task;
    };

    std::optional<TimeRange> spanOf(std::int64_t step) const {
        const auto found = m_spans.find(step);
        return found != m_spans.end() && step != noId ? std::optional(found->second) : std::nullopt;
    }

    /// Returns their sum, which is at most `most`: a profiler's step table may have less idle time than its kernels.
    Ns addWaits(TimeRange within, Ns most, std::int64_t step, QList<CopyWait>& waits) const {
        Ns sum = 0;
        for (auto copy = std::ranges::upper_bound(m_copies, within.start, {}, &Stretch::end);
             copy != m_copies.end() && copy->start < within.end && within.length() > 0; ++copy) {
            const Ns start = std::max(copy->start, within.start);
            const Ns end = std::min(copy->end, within.end);
            if (const Ns alone = std::min(end - start - m_busy.within(start, end), most - sum); alone > 0) {
                waits.push_back({copy->task, static_cast<std::int32_t>(step), alone});
                sum += alone;
            }
        }
        return sum;
    }

    Coverage m_busy;
    std::optional<TimeRange> m_whole;
    std::map<std::int64_t, TimeRange> m_spans; ///< Of each step's kernels.
    std::vector<Stretch> m_copies;
};

} // namespace

void measureCopyWaits(Rank& rank) {
    rank.copyWaits.clear();
    if (!rank.activity || !rank.startTimesUsable ||
        std::ranges::count(rank.activity->streamTasks, StreamTaskKind::Copy, &StreamTask::kind) == 0)
        return;
    const bool byDevice = rank.devices().size() > 1;
    std::map<std::int64_t, DeviceCopies> devices;
    for (StepTime& time : rank.stepTimes) {
        const std::int64_t device = byDevice ? time.device : noId;
        devices.try_emplace(device, rank, device).first->second.measure(time, rank.range, rank.copyWaits);
    }
}

std::vector<CopyWait> copyWaitsForMeans(const Rank& rank, const std::set<std::int64_t>& steps) {
    std::set<std::int64_t> counted;
    for (const StepTime& time : stepsForMeans(rank, steps))
        counted.insert(time.step);
    std::vector<CopyWait> waits;
    std::ranges::copy_if(rank.copyWaits, std::back_inserter(waits),
                         [&counted](const CopyWait& wait) { return counted.contains(wait.step); });
    return waits;
}

Text copyTitle(CopyDirection direction) {
    static const std::array titles{Text::tr("Copy of unknown direction"), Text::tr("Copy from the host"),
                                   Text::tr("Copy to the host"),          Text::tr("Copy within the device"),
                                   Text::tr("Copy between devices"),      Text::tr("Copy within the host")};
    return titles[static_cast<std::size_t>(direction)];
}

} // namespace npulens
