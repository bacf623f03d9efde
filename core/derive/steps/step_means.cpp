#include "core/derive/steps/step_means.h"

#include <algorithm>

namespace npulens {
namespace {

using DeviceStep = std::pair<std::int64_t, std::int64_t>;

/// From the first kernel of each step to the end of its last.
std::map<DeviceStep, TimeRange> kernelSpansOf(const KernelTable& kernels, bool byDevice) {
    std::map<DeviceStep, TimeRange> spans;
    auto span = spans.end();
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const DeviceStep key(byDevice ? kernels.device[row] : noId, kernels.step[row]);
        if (span == spans.end() || span->first != key)
            span = spans.try_emplace(key, TimeRange{kernels.start[row], kernels.end(row)}).first;
        span->second.end = std::max(span->second.end, kernels.end(row));
    }
    return spans;
}

/// What the host shows of a step that no other follows on the device.
Ns lengthOnHost(const Rank& rank, const StepTime& time) {
    if (rank.activity) {
        const std::vector<StepWindow>& windows = rank.activity->steps;
        if (const auto window = std::ranges::find(windows, time.step, &StepWindow::step); window != windows.end())
            return window->end - window->start;
    }
    const double preparing = time.columns[PreparingColumn];
    return preparing > 0 ? time.total() + std::llround(preparing * 1000) : 0;
}

} // namespace

void measureStepLengths(Rank& rank) {
    const bool byDevice = rank.devices().size() > 1;
    const auto keyOf = [byDevice](const StepTime& time, std::int64_t later) {
        return DeviceStep(byDevice ? time.device : noId, time.step + later);
    };
    const auto spans = kernelSpansOf(rank.startTimesUsable ? rank.kernels : KernelTable(), byDevice);
    std::set<DeviceStep> listed;
    for (const StepTime& time : rank.stepTimes)
        listed.insert(keyOf(time, 0));
    Coverage outsideSteps;
    for (qsizetype row = 0; row < rank.kernels.size(); ++row)
        if (rank.kernels.step[row] == noId)
            outsideSteps.add(rank.kernels.start[row], rank.kernels.end(row));

    for (StepTime& time : rank.stepTimes) {
        if (time.step == noId)
            continue;
        const auto own = spans.find(keyOf(time, 0));
        const auto next = spans.find(keyOf(time, 1));
        if (own != spans.end() && next != spans.end() && next->second.start > own->second.start) {
            const Ns length =
                std::max(next->second.start - own->second.start, time.compute + time.exposedCommunication);
            // The profiler's table is rounded to a quarter of a microsecond.
            time.beyond = std::abs(length - time.total()) < 1000 ? 0 : length - time.total();
            time.between = std::clamp<Ns>(next->second.start - own->second.end, 0, time.idle + time.beyond);
            time.busyBetween = outsideSteps.within(next->second.start - time.between, next->second.start);
        } else if (!listed.contains(keyOf(time, 1))) {
            // After other steps, the host's last window is no guide: it may hold the profiler's own stop.
            const Ns onHost = listed.contains(keyOf(time, -1)) ? 0 : lengthOnHost(rank, time);
            time.lacksTail = onHost == 0;
            time.between = time.beyond = std::max<Ns>(0, onHost - time.total());
        }
    }
}

std::vector<StepTime> stepsForMeans(const Rank& rank, const std::set<std::int64_t>& steps) {
    std::vector<StepTime> times = rank.stepTimes;
    std::erase_if(times, [&steps](const StepTime& time) { return !steps.empty() && !steps.contains(time.step); });
    if (!std::ranges::all_of(times, &StepTime::lacksTail))
        std::erase_if(times, std::mem_fn(&StepTime::lacksTail));
    return times;
}

std::vector<StepPart> stepParts(std::span<const StepTime> times) {
    std::vector<StepPart> parts{
        {"compute", Text::tr("Compute"), [](const StepTime& time) { return time.compute; }},
        {"exposed_communication", Text::tr("Exposed communication"),
         [](const StepTime& time) { return time.exposedCommunication; }},
        {"idle", Text::tr("Idle"), [](const StepTime& time) { return time.idleInside() - time.copyInside; }}};
    if (std::ranges::any_of(times, [](const StepTime& time) { return time.between > 0; }))
        parts.push_back({"between_steps", Text::tr("Between steps"),
                         [](const StepTime& time) { return time.between - time.copyBetween; }});
    if (std::ranges::any_of(times, [](const StepTime& time) { return time.copies() > 0; }))
        parts.push_back({"copies", Text::tr("Waiting for copies"), [](const StepTime& time) { return time.copies(); }});
    return parts;
}

StepTime meanStepOf(std::span<const StepTime> times) {
    StepTime mean{.lacksTail = std::ranges::all_of(times, &StepTime::lacksTail)};
    for (const auto part :
         {&StepTime::compute, &StepTime::exposedCommunication, &StepTime::idle, &StepTime::beyond, &StepTime::between,
          &StepTime::busyBetween, &StepTime::copyInside, &StepTime::copyBetween}) {
        for (const StepTime& time : times)
            mean.*part += time.*part;
        mean.*part = times.empty() ? 0 : (mean.*part + std::ssize(times) / 2) / std::ssize(times);
    }
    return mean;
}

} // namespace npulens
