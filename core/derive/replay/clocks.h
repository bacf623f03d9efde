#pragma once

#include "core/derive/replay/meetings.h"

namespace npulens {

struct Cluster;

/// Returns the offset to add to each rank's times to put all ranks on one clock. The members of a collective leave it
/// together, so the ends of `meetings` give the offsets. Ranks that no meeting connects are aligned by the exchanges
/// that are still unmatched.
std::vector<Ns> alignClocks(const Profile& profile, const Cluster& cluster, const Meetings& meetings);

} // namespace npulens
