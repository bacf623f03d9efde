#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Where a profile has no steps and every rank repeats itself, makes a step of each pass, as a marker would, and says
/// so in a diagnostic. Nobody else may hold the profile yet.
void makeStepsOfPasses(Profile& profile);

} // namespace npulens
