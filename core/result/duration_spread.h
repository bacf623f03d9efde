#pragma once

#include "core/model/kernel_table.h"
#include "core/result/table.h"

namespace npulens {

/// How some durations scatter. Quartiles interpolate as NumPy's do, and all are rounded to 1 ns.
struct DurationSpread {
    std::int64_t count = 0;
    Ns total = 0;
    Ns min = 0;
    Ns lowerQuartile = 0;
    Ns median = 0;
    Ns upperQuartile = 0;
    Ns max = 0;
    double squares = 0; ///< The sum of the squared distances from the mean.

    /// Of at least one duration.
    static DurationSpread of(std::vector<Ns> durations);
    /// Adds the durations of `other`. The quartiles and the median cannot be merged, so they are invalid afterwards.
    void pool(const DurationSpread& other);

    Ns mean() const { return (total + count / 2) / count; }
    /// The sample standard deviation, which is empty for a single duration.
    std::optional<std::int64_t> deviation() const;
};

/// The quartiles and the standard deviation, for programs only.
std::vector<Column> scatterColumns();
Row scatterCells(const DurationSpread& spread);

} // namespace npulens
