#pragma once

#include "core/query/filter.h"

namespace npulens {

/// The profile as if only that stretch had been captured, so that every analysis follows a time filter. A kernel or
/// host event that crosses an edge keeps its part inside. There are no steps, since parts of steps would pass for
/// short ones. Communication between ranks is recorded by step, and stays that of the steps which the stretch touches.
/// `whole` is owned by a shared pointer, and the result keeps it alive.
Profile cutTo(const Profile& whole, const TimeFilter& time);

/// What the time rulers count from: the first step, kernel or memory record of any rank.
Ns originOf(const Profile& profile);

} // namespace npulens
