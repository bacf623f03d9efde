#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/matching.h"
#include "core/result/result.h"

#include <QJsonObject>

namespace npulens {

/// How a candidate differs from a baseline. Times are per rank and step or, where either has no steps, per call.
struct Comparison {
    bool isPerStep = true;
    std::vector<Text> summary;
    std::vector<Text> notes;
    Table step;
    Table kernels; ///< By the size of the change, like the next two.
    Table hostOperators;
    Table communication;
    Table copies; ///< The time for which the device waits for them.
    Table passes; ///< Without rows unless both sides serve.
    Table memory;
    Table memoryOperators;
    Table findings;
    Table ranks; ///< Without rows unless both sides have several, like the links.
    Table links;
    std::shared_ptr<const Picture> linkPicture; ///< May be null.
    std::vector<GroupPair> kernelPairs;         ///< By row of `kernels`.
    BarChart stepChart;
    BarChart kernelChart;
    Diagnostics diagnostics;
};

/// With `progress` it may throw Cancelled.
Comparison compare(const std::array<Side, 2>& sides, const std::vector<GroupKey>& keys, const AdviceSettings& settings,
                   Progress* progress = nullptr);
/// The durations on each side, in the same bins.
std::array<BarChart, 2> distributions(const std::array<Side, 2>& sides, const GroupPair& pair);

Result comparisonResult(const std::array<Side, 2>& sides, const Comparison& comparison);

/// The profile's name, with the ranks and steps if some are chosen.
Text sideTitle(const Side& side);
/// The two sides' own, the baseline's first, without repeats.
Diagnostics diagnosticsOf(const std::array<Side, 2>& sides);
/// Among ranks of one stage, the two that differ most in a part of the step: the fast one, then the slow one.
std::optional<std::pair<std::int64_t, std::int64_t>> extremeRanks(const Profile& profile, const Filter& scope,
                                                                  Ns StepTime::*part);

} // namespace npulens
