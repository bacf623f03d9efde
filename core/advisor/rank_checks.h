#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

/// Runs the checks that look at one rank at a time, the user's too, on every rank of `scope`. What several ranks share
/// becomes one finding, which leads with the figures of the rank where it costs most.
void checkEachRank(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Progress& progress,
                   Advice& advice);
/// Whether one of those checks fires on one rank. Empty if it cannot run.
std::optional<bool> firesOn(const QString& id, const Dataset& data, std::uint32_t rank, const Filter& scope,
                            const AdviceSettings& settings);

} // namespace npulens
