#include "core/import/assemble/step_marks.h"

#include "core/base/decimal.h"

#include <algorithm>
#include <limits>

namespace npulens {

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

} // namespace npulens
