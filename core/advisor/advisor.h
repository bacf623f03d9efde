#pragma once

#include "core/advisor/rules/rules.h"
#include "core/base/progress.h"
#include "core/result/finding.h"

namespace npulens {

/// What a check is given besides the data.
struct AdviceSettings {
    Rules rules;
    /// Stands in for the version that the capture records.
    std::optional<CannVersion> cannVersion;
    /// If this is not empty, only these checks run, and no finding is folded into another.
    QStringList onlyChecks{};

    bool runs(const QString& id) const { return onlyChecks.isEmpty() || onlyChecks.contains(id); }
};

/// Runs every check on the ranks and steps of `filter`. The profile must be complete. With `progress` it may throw
/// Cancelled.
Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& settings, Progress* progress = nullptr);

} // namespace npulens
