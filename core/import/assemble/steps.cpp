#include "core/import/assemble/steps.h"

#include "core/base/decimal.h"
#include "core/model/device_use.h"

#include <algorithm>
#include <limits>
#include <map>

namespace npulens {
namespace {

StepColumns columnsOf(const StepTime& time, Ns communication, Ns bubble) {
    const Ns exposed = time.exposedCommunication;
    const std::array<Ns, stepColumnNames.size()> times{time.compute,  exposed,          communication - exposed,
                                                       communication, time.idle,        time.total() - bubble,
                                                       bubble,        exposed - bubble, 0};
    StepColumns columns{};
    std::ranges::transform(times, columns.begin(), [](Ns part) { return static_cast<double>(part) / 1000; });
    return columns;
}

} // namespace

std::vector<StepWindow> hostWindows(std::vector<HostSlice> markers, const StringPool& strings) {
    std::ranges::sort(markers, {}, [](const HostSlice& marker) { return std::pair(marker.start, -marker.end); });
    std::vector<StepWindow> windows;
    for (const HostSlice& marker : markers) {
        // A marker inside another, from recursion or a second lane, is the same step.
        if (!windows.empty() && marker.end <= windows.back().end)
            continue;
        const std::string_view name = strings.view(marker.name);
        const std::size_t hash = name.rfind('#');
        const auto number = hash == std::string_view::npos ? std::nullopt : parseInteger(name.substr(hash + 1));
        const bool numbered = number && *number >= 0 && *number <= std::numeric_limits<std::int32_t>::max();
        windows.push_back(
            {marker.start, marker.end, static_cast<std::int32_t>(numbered ? *number : std::ssize(windows) + 1)});
    }
    return windows;
}

std::int32_t stepAt(const std::vector<StepWindow>& windows, Ns time) {
    const auto after = std::ranges::upper_bound(windows, time, {}, &StepWindow::start);
    return after != windows.begin() && time <= std::prev(after)->end ? std::prev(after)->step : std::int32_t{noId};
}

void assignSteps(KernelTable& kernels, const std::vector<Ns>& launchTimes, std::vector<HostSlice> markers,
                 const StringPool& strings) {
    const std::vector<StepWindow> onHost = hostWindows(std::move(markers), strings);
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

std::vector<StepTime> deriveStepTimes(const KernelTable& kernels, const StringPool& strings) {
    std::map<std::int32_t, Coverage> receiving;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (strings.view(kernels.name[row]).starts_with("hcom_receive"))
            receiving[kernels.device[row]].add(kernels.start[row], kernels.end(row));
    std::vector<StepTime> times;
    for (const auto& [device, use] : deviceUse(kernels)) {
        for (const auto& [start, end, step] : use.steps) {
            StepTime& time = times.emplace_back(use.timeWithin({start, end}, step, device));
            time.columns = columnsOf(time, use.communication.within(start, end), receiving[device].within(start, end));
        }
    }
    return times;
}

} // namespace npulens
