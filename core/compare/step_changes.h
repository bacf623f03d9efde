#pragma once

#include "core/compare/basis.h"
#include "core/derive/steps/step_means.h"

namespace npulens {

/// The mean step of each side, or its mean pass of each phase, part by part.
struct StepChanges : ChangeList {
    BarChart chart;
    std::vector<Text> summary;
    std::optional<TimeChange> step; ///< Empty if steps are not what is compared.
    /// Empty if there is nothing to judge, or if some passes have no counterpart on the other side.
    std::optional<bool> isWithinNoise;
};

StepChanges stepChanges(const ComparisonBasis& basis, std::vector<Text>& notes);

/// One part of two mean steps that were made alike, with its spread in the steps behind them.
TimeChange changeOfPart(const StepPart& part, const std::array<StepSeries, 2>& series,
                        const std::array<StepTime, 2>& means, bool withCopies, std::optional<double> scale);

/// A bar for each change, which is grey if it is within noise.
BarChart changeChart(const Text& title, std::span<const ChangeList::Entry> entries);

} // namespace npulens
