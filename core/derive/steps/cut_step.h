#pragma once

#include "core/model/profile.h"

namespace npulens {

/// If the capture ends in the middle of its last step, that step would lower every mean and every gain per step. This
/// puts its work outside the steps, as a marker would, and says so in a diagnostic. Nobody else may hold the profile
/// yet.
void leaveOutCutStep(Profile& profile);

} // namespace npulens
