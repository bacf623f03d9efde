#pragma once

#include "core/advisor/rules/rules.h"
#include "core/query/occurrences.h"
#include "core/result/finding.h"

namespace npulens {

/// What a check is given besides the data.
struct AdviceSettings {
    Rules rules;
    /// Stands in for the version that the capture records.
    std::optional<CannVersion> cannVersion;
};

/// Runs every check on the ranks and steps of `filter`. The profile must be complete.
Advice advise(const Dataset& data, const Filter& filter, const AdviceSettings& settings);

/// All that a finding rests on, on the rank with that index. For a slow rank or link, its communication.
Occurrences occurrencesOf(const Finding& finding, const Dataset& data, std::uint32_t rank,
                          const AdviceSettings& settings);

} // namespace npulens
