#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/basis.h"

namespace npulens {

struct FindingChanges : ChangeList {
    /// What the largest fix was to gain, and what the step gained; and the largest new finding.
    Text summary;
};

/// Runs the checks on both sides, and lists what they blame as new, fixed or on both. `step` is the change of the step,
/// where steps are compared.
FindingChanges findingChanges(const ComparisonBasis& basis, const std::optional<TimeChange>& step,
                              const AdviceSettings& settings, Progress& progress);

} // namespace npulens
