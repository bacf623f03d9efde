#pragma once

#include "core/base/statistics.h"

#include <algorithm>
#include <vector>

namespace npulens {

/// One measure over things that should be alike, where more is worse.
class Peers {
public:
    explicit Peers(std::vector<double> values) : m_sorted(std::move(values)) { std::ranges::sort(m_sorted); }

    double typicalBeside(double own) const { return lowerMedianBeside(m_sorted, own); }

    /// From the lower quartile to the median, which faults do not widen. 0 where there are too few to tell.
    double noise() const {
        constexpr std::size_t fewest = 8;
        const std::size_t last = m_sorted.size() - 1;
        return m_sorted.size() < fewest ? 0 : m_sorted[last / 2] - m_sorted[last / 4];
    }

private:
    std::vector<double> m_sorted;
};

} // namespace npulens
