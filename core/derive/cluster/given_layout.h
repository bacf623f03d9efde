#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Throws UsageError if the user's sizes contradict the number of ranks, what the job declares, or who talks to whom.
void requireLayoutFits(const Profile& profile);

} // namespace npulens
