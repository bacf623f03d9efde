#pragma once

#include "core/model/intervals.h"

#include <QString>

namespace npulens {

/// Between times and pixels. Only differences pass through a double, so it stays exact at epoch nanoseconds.
struct TimeScale {
    static constexpr Ns shortestView = 10;

    TimeRange view{0, shortestView};
    double width = 1;

    double nanosecondsPerPixel() const { return static_cast<double>(view.length()) / width; }
    double x(Ns time) const { return static_cast<double>(time - view.start) / nanosecondsPerPixel(); }
    Ns timeAt(double x) const { return view.start + std::llround(x * nanosecondsPerPixel()); }
    /// The time under `anchor` stays there. A factor below 1 zooms in.
    TimeRange zoomed(double factor, double anchor) const;
    TimeRange panned(double pixels) const;
};

/// With a margin on both sides.
TimeRange framed(TimeRange range);
/// Moved or shrunk as little as it takes to keep some of `extent` in sight.
TimeRange keptNear(TimeRange view, TimeRange extent);

struct Tick {
    Ns time = 0;
    QString label;
};

/// Round times after `origin`, far enough apart for their labels.
std::vector<Tick> rulerTicks(const TimeScale& scale, Ns origin);
/// With every digit down to `resolution`, in the largest unit that needs at most three decimals: "1,250.003 ms".
QString formatExactly(Ns time, Ns resolution);
/// To the microsecond, and below a millisecond to the nanosecond: "317.402 ms".
QString formatMoment(Ns time);
/// As everywhere else, and then whole where that rounds: "317.40 ms (317,402,150 ns)".
QString formatWithNanoseconds(Ns time);

} // namespace npulens
