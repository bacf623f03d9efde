#pragma once

#include "core/derive/replay/meetings.h"

namespace npulens {

struct Cluster;

/// What to add to each rank's times to put them on one clock. The members of a collective leave it together, so the
/// ends of `meetings` give the offsets. Ranks that those do not connect go by the exchanges that are not matched yet.
std::vector<Ns> alignClocks(const Profile& profile, const Cluster& cluster, const Meetings& meetings);

} // namespace npulens
