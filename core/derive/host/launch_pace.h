#pragma once

#include "core/derive/steps/call_steps.h"

namespace npulens {

/// A rank whose host takes several times as long from one launch to the next as the others of its stage.
struct SlowLauncher {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    Ns pace = 0;
    Ns usualPace = 0;
    Ns extra = 0; ///< Over all its launches in the steps.
};

/// Finds slow hosts by the time between their launches. Idle time may not show such a host, because the device's queue
/// can hide it.
std::vector<SlowLauncher> findSlowLaunchers(const Profile& profile, const Steps& steps);

} // namespace npulens
