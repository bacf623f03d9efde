#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/model/profile.h"

namespace npulens {

std::vector<StepWindow> hostWindows(std::vector<HostSlice> markers, const StringPool& strings);
/// noId outside every window.
std::int32_t stepAt(const std::vector<StepWindow>& windows, Ns time);

/// Gives each kernel the step in which the host launched it; the device runs behind, so its own times would not do.
/// `launchTimes` is negative where a launch is unknown: such a kernel joins a step whose kernels ran around it.
/// Markers named "name#<n>" keep their numbers; others count from 1.
void assignSteps(KernelTable& kernels, const std::vector<Ns>& launchTimes, std::vector<HostSlice> markers,
                 const StringPool& strings);

/// For captures without a step table.
std::vector<StepTime> deriveStepTimes(const KernelTable& kernels, const StringPool& strings);

} // namespace npulens
