#pragma once

#include "core/base/statistics.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace npulens {

/// The values of one measure, such as time, for ranks or links that should be alike. A larger value is worse.
class Peers {
public:
    /// Devices of one kind differ by a few per cent, so a device counts as different only from this ratio on.
    static constexpr double apartRatio = 1.1;

    explicit Peers(std::vector<double> values) : m_sorted(std::move(values)) { std::ranges::sort(m_sorted); }

    std::size_t size() const { return m_sorted.size(); }
    double typical() const { return m_sorted[(size() - 1) / 2]; }
    double typicalBeside(double own) const { return lowerMedianBeside(m_sorted, own); }

    /// The distance from the lower quartile to the median, which slow outliers do not widen. It is 0 if there are too
    /// few values.
    double noise() const { return noiseOfFirst(size()); }

    /// If most peers are slow, the median is slow too, but a gap still separates them from the healthy ones. Returns
    /// the last value before the first clear gap that has at least `fewest` values below it, or infinity if there is no
    /// such gap.
    double lastBeforeGap(std::size_t fewest, double noiseFactor) const {
        constexpr double gapRatio = 1.05;
        for (std::size_t count = std::max<std::size_t>(1, fewest); count < size(); ++count) {
            const double last = m_sorted[count - 1];
            const double next = m_sorted[count];
            if (next > gapRatio * last && next > apartRatio * m_sorted[(count - 1) / 2] &&
                next - last > noiseFactor * noiseOfFirst(count))
                return last;
        }
        return std::numeric_limits<double>::infinity();
    }

private:
    double noiseOfFirst(std::size_t count) const {
        constexpr std::size_t fewest = 8;
        return count < fewest ? 0 : m_sorted[(count - 1) / 2] - m_sorted[(count - 1) / 4];
    }

    std::vector<double> m_sorted;
};

} // namespace npulens
