#pragma once

#include "core/advisor/advisor.h"

// Sentences that say what a verdict on the cluster rests on. Each is empty if there is nothing to name.
namespace npulens {

/// The text of `key`, with `numbers` as {ranks} or as {steps}.
Text noteOnNumbers(const Rules& rules, const QString& key, const std::set<std::int64_t>& numbers);
/// The text of `key`, with the first few of these indices into Cluster::groups as {groups}.
Text noteOnGroups(const Rules& rules, const QString& key, const Profile& profile, const std::set<std::size_t>& groups);
/// The steps that were compared, and those of the chosen ones that could not be.
Text noteOnSteps(const Rules& rules, const Profile& profile, const Steps& chosen, Steps compared);
/// How far the pipeline stages are known.
Text noteOnStages(const Rules& rules, const Profile& profile, const SlowRanks& found);
/// All ranks of the job but these, the missing ones included.
std::set<std::int64_t> ranksBesides(const Profile& profile, const std::set<std::int64_t>& ranks);

} // namespace npulens
