#pragma once

#include "core/derive/replay/tasks.h"

namespace npulens {

/// The median delays of one rank.
struct UsualLags {
    Ns betweenTasks = 0;
    Ns betweenStreams = 0;
    Ns afterLaunch = 0; ///< Where the device was idle.
    /// What the host takes for a launch, as short kernels with gaps between them show it. 0 if there are too few.
    Ns hostPace = 0;
};

UsualLags usualLagsOf(const std::vector<DeviceWork>& work);

} // namespace npulens
