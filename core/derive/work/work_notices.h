#pragma once

#include "core/derive/dataset.h"

namespace npulens {

/// What is wrong with the figures of work of these kernels: shapes that are malformed, and shares above the peak.
Diagnostics faultsInWork(const Dataset& data, KernelRefs kernels);
/// Which figures are missing or only bounds, and what to record or give for them.
Diagnostics gapsInWork(const Dataset& data, KernelRefs kernels);

/// The peaks of the ranks with these indices, and where each comes from.
Text describePeaks(const Profile& profile, const std::set<std::uint32_t>& ranks);
/// The same for the ranks on which some of these kernels have a share of the peak. Empty if none has.
Text peaksBehindShares(const Dataset& data, KernelRefs kernels);

} // namespace npulens
