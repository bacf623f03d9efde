#include "core/derive/steps/step_table.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/steps/step_means.h"
#include "core/import/assemble/completeness.h"
#include "core/model/device_use.h"

#include <algorithm>
#include <map>

namespace npulens {
namespace {

/// Gives each kernel the step in which the host launched it; the device runs behind, so its own times would not do.
/// A kernel whose launch is unknown joins a step whose kernels ran around it.
void placeKernels(KernelTable& kernels, const std::vector<StepWindow>& onHost) {
    const QList<Ns>& launchTimes = kernels.callTime;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        kernels.step[row] = stepAt(onHost, launchTimes[row]);
    if (std::ranges::none_of(launchTimes, [](Ns time) { return time < 0; }))
        return;
    // From each step's first kernel to the end of its last.
    std::map<std::int32_t, std::vector<StepWindow>> onDevice;
    std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> places;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (kernels.step.at(row) == noId)
            continue;
        std::vector<StepWindow>& windows = onDevice[kernels.device.at(row)];
        const auto [place, isNew] = places.try_emplace({kernels.device.at(row), kernels.step.at(row)}, windows.size());
        if (isNew)
            windows.push_back({kernels.start.at(row), kernels.end(row), kernels.step.at(row)});
        else
            windows[place->second].end = std::max(windows[place->second].end, kernels.end(row));
    }
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (launchTimes[row] < 0)
            kernels.step[row] = stepAt(onDevice[kernels.device.at(row)], kernels.start.at(row));
}

void placeKernelsByMarker(Rank& rank, const std::vector<StepWindow>& windows) {
    const QList<std::int32_t> ofProfiler = rank.kernels.step;
    placeKernels(rank.kernels, windows);
    for (qsizetype row = 0; row < ofProfiler.size(); ++row)
        rank.markerSteps.emplace(rank.kernels.step.at(row), ofProfiler[row]);
}

/// False, and nothing changes, where the graph is a small part of the work.
bool placeKernelsInIterations(KernelTable& kernels, const std::vector<StepWindow>& iterations) {
    QList<std::int32_t> steps(kernels.size());
    std::ranges::transform(std::as_const(kernels.start), steps.begin(),
                           [&iterations](Ns start) { return stepAt(iterations, start); });
    if (steps.count(noId) * 2 > steps.size())
        return false;
    kernels.step = steps;
    return true;
}

void deriveMissingStepTimes(Rank& rank, const StringPool& strings, Diagnostics& diagnostics) {
    const std::set<std::int64_t> missing = stepsWithoutTimes(rank.kernels, rank.stepTimes);
    if (missing.empty())
        return;
    for (const StepTime& time : deriveStepTimes(rank.kernels, strings))
        if (missing.contains(time.step))
            rank.stepTimes.push_back(time);
    std::ranges::stable_sort(rank.stepTimes, {}, &StepTime::step);
    diagnostics.push_back(
        {"derived-steps",
         Diagnostic::Level::Note,
         rank.folder,
         Text::tr("Steps missing from the step table, whose times were derived from their kernels: %1.")
             .arg(formatRanges(missing)),
         {}});
}

} // namespace

std::int32_t stepAt(const std::vector<StepWindow>& windows, Ns time) {
    const auto after = std::ranges::upper_bound(windows, time, {}, &StepWindow::start);
    return after != windows.begin() && time <= std::prev(after)->end ? std::prev(after)->step : std::int32_t{noId};
}

void placeHostEvents(Activity& activity, const std::vector<StepWindow>& windows) {
    activity.steps = windows;
    const std::array lists{&activity.operators, &activity.runtimeCalls, &activity.collections};
    parallelFor(lists.size(), [&](std::size_t list, std::size_t) {
        for (HostEvent& event : *lists[list])
            event.step = stepAt(windows, event.start);
    });
}

void timeStepsByKernels(Rank& rank, const StringPool& strings) {
    rank.stepTimes = deriveStepTimes(rank.kernels, strings);
    measureStepLengths(rank);
}

void placeInSteps(Rank& rank, const StepMarks& marks, const StringPool& strings, Diagnostics& diagnostics) {
    const bool hasLaunches =
        std::ranges::any_of(std::as_const(rank.kernels.callTime), [](Ns time) { return time >= 0; });
    const bool followsMarker = hasLaunches && !marks.ofUser.empty();
    if (hasLaunches && !rank.kernelsHaveSteps())
        placeKernels(rank.kernels, marks.ofProfiler);
    const bool followsIterations =
        !marks.onDevice.empty() && rank.steps().empty() && placeKernelsInIterations(rank.kernels, marks.onDevice);
    if (followsMarker)
        placeKernelsByMarker(rank, marks.ofUser);
    if (marks.activity)
        placeHostEvents(*marks.activity, followsMarker       ? marks.ofUser
                                         : followsIterations ? marks.onDevice
                                                             : marks.ofProfiler);

    if (rank.startTimesUsable && (followsMarker || followsIterations || rank.stepTimes.empty()))
        rank.stepTimes = deriveStepTimes(rank.kernels, strings);
    else if (rank.startTimesUsable)
        deriveMissingStepTimes(rank, strings, diagnostics);
    measureStepLengths(rank);
    if (!followsMarker)
        rank.profilerSteps = rank.stepTimes;
}

} // namespace npulens
