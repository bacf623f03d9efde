#include "core/import/steps.h"

#include "core/model/intervals.h"
#include "core/util/decimal.h"

#include <algorithm>
#include <limits>
#include <map>

namespace npulens {
namespace {

/// From each step's first kernel to the end of its last, in start order.
std::vector<StepWindow> deviceWindows(const KernelTable& kernels, const std::vector<qsizetype>& rows) {
    std::vector<StepWindow> windows;
    QHash<std::int32_t, std::size_t> indexOfStep;
    for (const qsizetype row : rows) {
        const std::int32_t step = kernels.step[row];
        if (!indexOfStep.contains(step)) {
            indexOfStep.insert(step, windows.size());
            windows.push_back({kernels.start[row], kernels.end(row), step});
        }
        Ns& end = windows[indexOfStep.value(step)].end;
        end = std::max(end, kernels.end(row));
    }
    return windows;
}

std::map<std::int32_t, std::vector<qsizetype>> rowsByDevice(const KernelTable& kernels) {
    std::map<std::int32_t, std::vector<qsizetype>> rows;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        rows[kernels.device[row]].push_back(row);
    return rows;
}

StepColumns columnsOf(const StepTime& time, Ns communication, Ns bubble) {
    const Ns exposed = time.exposedCommunication;
    const std::array<Ns, stepColumnNames.size()> times{time.compute,  exposed,          communication - exposed,
                                                       communication, time.idle,        time.total() - bubble,
                                                       bubble,        exposed - bubble, 0};
    StepColumns columns{};
    std::ranges::transform(times, columns.begin(), [](Ns part) { return static_cast<double>(part) / 1000; });
    return columns;
}

void dropOutsideSteps(std::vector<StepWindow>& windows) {
    std::erase_if(windows, [](const StepWindow& window) { return window.step == noId; });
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
    for (const auto& [device, rows] : rowsByDevice(kernels)) {
        std::vector<StepWindow> onDevice = deviceWindows(kernels, rows);
        dropOutsideSteps(onDevice);
        for (const qsizetype row : rows)
            if (launchTimes[row] < 0)
                kernels.step[row] = stepAt(onDevice, kernels.start.at(row));
    }
}

std::vector<StepTime> deriveStepTimes(const KernelTable& kernels, const StringPool& strings) {
    std::vector<StepTime> times;
    for (const auto& [device, rows] : rowsByDevice(kernels)) {
        Coverage compute;
        Coverage busy;
        Coverage communication;
        Coverage receiving;
        for (const qsizetype row : rows) {
            if (kernels.role[row] != KernelRole::Compute)
                communication.add(kernels.start[row], kernels.end(row));
            if (strings.view(kernels.name[row]).starts_with("hcom_receive"))
                receiving.add(kernels.start[row], kernels.end(row));
            busy.add(kernels.start[row], kernels.end(row));
            if (kernels.role[row] == KernelRole::Compute)
                compute.add(kernels.start[row], kernels.end(row));
        }
        std::vector<StepWindow> windows = deviceWindows(kernels, rows);
        if (windows.size() > 1)
            dropOutsideSteps(windows);
        for (std::size_t index = 0; index < windows.size(); ++index) {
            const StepWindow& window = windows[index];
            Ns end = window.end;
            if (index + 1 < windows.size()) {
                // Kernels outside every step end the idle time that trails a step.
                const auto next =
                    std::ranges::lower_bound(rows, end, {}, [&](qsizetype row) { return kernels.start[row]; });
                end = std::min(windows[index + 1].start, next == rows.end() ? end : kernels.start[*next]);
            }
            const Ns computing = compute.within(window.start, end);
            const Ns working = busy.within(window.start, end);
            StepTime time{window.step, device, computing, working - computing, end - window.start - working};
            time.columns =
                columnsOf(time, communication.within(window.start, end), receiving.within(window.start, end));
            times.push_back(time);
        }
    }
    return times;
}

} // namespace npulens
