#pragma once

#include "core/query/filter.h"

namespace npulens {

/// The profile as if only that stretch had been captured, so that every analysis follows a time filter. A kernel or
/// host event that crosses an edge keeps the part that lies inside. The result has no steps, because a partial step
/// would look like a short step. Communication between ranks is recorded by step, so it covers all the steps that the
/// stretch touches. `whole` must be owned by a shared pointer, and the result keeps it alive.
Profile cutTo(const Profile& whole, const TimeFilter& time);

/// What the time rulers count from: the first step, kernel or memory record of any rank.
Ns originOf(const Profile& profile);

} // namespace npulens
