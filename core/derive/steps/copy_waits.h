#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Finds the time in which a device runs nothing but copies, once the lengths of the rank's steps are known. It fills
/// `copyWaits` and the copies of `stepTimes`.
void measureCopyWaits(Rank& rank);

/// The copy waits in the steps that stepsForMeans() picks.
std::vector<CopyWait> copyWaitsForMeans(const Rank& rank, const std::set<std::int64_t>& steps);

/// Such as "Copy from the host".
Text copyTitle(CopyDirection direction);

} // namespace npulens
