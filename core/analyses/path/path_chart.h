#pragma once

#include "core/derive/steps/call_steps.h"
#include "core/result/picture.h"

namespace npulens {

/// The path through the median one of the chosen steps, with a lane for each rank that it visits. Its boxes lead to
/// the timeline.
Picture pathChart(const Profile& profile, const Steps& steps);

} // namespace npulens
