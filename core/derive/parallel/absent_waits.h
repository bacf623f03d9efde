#pragma once

#include "core/derive/replay/edit.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

/// Whether an edit that removes `bound` of each step seems to gain little only because ranks wait for others that were
/// not captured. The replay keeps those waits as they are, though an absent rank may just pass the same delay on.
bool isHiddenByAbsentRanks(const Profile& profile, const Edit& edit, Ns bound, const Steps& steps);

} // namespace npulens
