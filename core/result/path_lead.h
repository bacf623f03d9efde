#pragma once

#include "core/derive/replay/critical_path.h"
#include "core/result/lead.h"

namespace npulens {

/// To these pieces of the critical path on the timeline, on all the ranks that they lie on.
Lead leadToPath(const Profile& profile, std::span<const PathPiece> pieces);

/// The index of the chosen step whose length is their median. At least one of them must be in the graph.
std::size_t typicalStepOfPath(const Profile& profile, const std::set<std::int64_t>& steps);

} // namespace npulens
