#pragma once

#include "core/base/progress.h"
#include "core/model/profile.h"

namespace npulens {

/// A row of api_statistic.csv: all calls of one CANN function in the whole capture.
struct CallTotal {
    QString name;
    QString level; ///< Such as "acl" or "runtime". The calls of one level lie within those of another.
    std::int64_t count = 0;
    Ns total = 0;
    std::optional<Ns> min;
    std::optional<Ns> max;
    std::optional<double> variance; ///< Of the population, in square nanoseconds.
};

/// The api_statistic.csv beside the rank's other results; empty if there is none. Like raw events, it is read on
/// demand.
QString callTotalsFileOf(const Profile& profile, const Rank& rank);
/// Skipped rows go to `diagnostics`. Throws Error if the file has no usable row.
std::vector<CallTotal> readCallTotals(const QString& path, Progress& progress, Diagnostics& diagnostics);

} // namespace npulens
