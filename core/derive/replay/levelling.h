#pragma once

#include "core/derive/replay/edited_graph.h"

namespace npulens {

/// Gives every kernel the mean, and every transfer the median, of its kind across ranks.
void levelDevices(const Profile& profile, EditedGraph& edited);

/// Cuts the longest pieces of a rank's host work in the steps of `change`, until it has as much as the median rank of
/// its stage.
void levelHost(const Profile& profile, std::uint32_t rank, const Change& change, std::vector<Ns>& durations);

} // namespace npulens
