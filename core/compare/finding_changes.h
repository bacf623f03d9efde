#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/basis.h"

namespace npulens {

struct FindingChanges : ChangeList {
    /// Gives the predicted gain of the largest fix beside the step's real gain, and names the largest new finding.
    Text summary;
};

/// Runs the checks on both sides, and lists what they blame as new, fixed or on both. `step` is the change of the step,
/// where steps are compared.
FindingChanges findingChanges(const ComparisonBasis& basis, const std::optional<TimeChange>& step,
                              const AdviceSettings& settings, Progress& progress);

} // namespace npulens
