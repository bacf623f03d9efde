#include "core/import/assemble/step_marks.h"

#include "core/base/decimal.h"

#include <algorithm>
#include <limits>

namespace npulens {
namespace {

bool areNumberedInOrder(const std::vector<StepWindow>& windows) {
    return std::ranges::adjacent_find(windows, std::greater_equal(), &StepWindow::step) == windows.end();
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

std::vector<StepWindow> markerWindows(std::vector<HostSlice> matches, const QString& marker,
                                      const StringPool& strings) {
    const auto isInexact = [&strings, wanted = marker.toStdString()](const HostSlice& match) {
        return !isExactStepMarker(strings.view(match.name), wanted);
    };
    const bool hasExact = !std::ranges::all_of(matches, isInexact);
    if (hasExact)
        std::erase_if(matches, isInexact);
    std::vector<StepWindow> windows = hostWindows(std::move(matches), strings);
    // In names that differ, a number may as well be a batch size.
    if (!hasExact && !areNumberedInOrder(windows))
        for (std::int32_t number = 0; StepWindow & window : windows)
            window.step = ++number;
    return windows;
}

std::vector<StepWindow> iterationWindows(std::vector<StepWindow> iterations, Ns shift) {
    std::ranges::sort(iterations, {}, &StepWindow::start);
    for (StepWindow& iteration : iterations)
        iteration = {iteration.start + shift, iteration.end + shift, iteration.step};
    return areNumberedInOrder(iterations) ? iterations : std::vector<StepWindow>();
}

} // namespace npulens
