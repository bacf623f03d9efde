#include "core/analyses/timeline/time_scale.h"

#include "core/base/format.h"

#include <algorithm>
#include <cmath>

namespace npulens {

TimeRange TimeScale::zoomed(double factor, double anchor) const {
    const double wanted = std::min(static_cast<double>(view.length()) * factor, 1e18);
    const Ns length = std::max(shortestView, static_cast<Ns>(factor > 1 ? std::ceil(wanted) : wanted));
    const Ns start = timeAt(anchor) - std::llround(anchor / width * static_cast<double>(length));
    return {start, start + length};
}

TimeRange TimeScale::panned(double pixels) const {
    const Ns by = std::llround(pixels * nanosecondsPerPixel());
    return view.shifted(by != 0 || pixels == 0 ? by : pixels > 0 ? 1 : -1);
}

TimeRange framed(TimeRange range) {
    const Ns margin = std::max(range.length() / 50, TimeScale::shortestView / 2);
    return {range.start - margin, range.end + margin};
}

TimeRange keptNear(TimeRange view, TimeRange extent) {
    const TimeRange widest = framed(extent);
    if (view.length() >= widest.length())
        return widest;
    const Ns start = std::clamp(view.start, widest.start, widest.end - view.length());
    return {start, start + view.length()};
}

std::vector<Tick> rulerTicks(const TimeScale& scale, Ns origin) {
    constexpr double pixelsPerCharacter = 8;
    const Ns farthest = std::max(std::abs(scale.view.start - origin), std::abs(scale.view.end - origin));
    Ns step = 1;
    for (int round = 0; step < scale.view.length() &&
                        static_cast<double>(step) / scale.nanosecondsPerPixel() <
                            pixelsPerCharacter * static_cast<double>(formatExactly(farthest, step).size() + 4);
         ++round)
        step = round % 3 == 1 ? step / 2 * 5 : step * 2;
    std::vector<Tick> ticks;
    for (Ns offset = ((scale.view.start - origin) / step - 1) * step; origin + offset <= scale.view.end; offset += step)
        if (origin + offset >= scale.view.start)
            ticks.push_back({origin + offset, formatExactly(offset, step)});
    return ticks;
}

QString formatExactly(Ns time, Ns resolution) {
    static const QStringList units{"ns", "us", "ms", "s"};
    if (time == 0)
        return "0";
    int unit = 0;
    Ns size = 1;
    // A unit is too large if it would need more than three decimals.
    for (; unit + 1 < units.size() && std::abs(time) >= size * 1000 && size <= resolution; ++unit)
        size *= 1000;
    QString text = (time < 0 ? "-" : "") + formatCount(std::abs(time) / size);
    for (Ns digit = size / 10; digit > 0 && digit * 10 > resolution; digit /= 10)
        text += (digit == size / 10 ? "." : "") + QString::number(std::abs(time) / digit % 10);
    return text + ' ' + units[unit];
}

QString formatMoment(Ns time) {
    return formatExactly(time, std::abs(time) < 1'000'000 ? 1 : 1000);
}

QString formatWithNanoseconds(Ns time) {
    const Ns size = std::abs(time);
    const Ns lastDigit = size < 1000 ? 1 : size < 1'000'000 ? 10 : size < 1'000'000'000 ? 10'000 : 10'000'000;
    return time % lastDigit == 0 ? formatDuration(time) : formatDuration(time) + " (" + formatCount(time) + " ns)";
}

} // namespace npulens
