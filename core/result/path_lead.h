#pragma once

#include "core/derive/dataset.h"
#include "core/derive/replay/critical_path.h"
#include "core/result/lead.h"
#include "core/result/table.h"

namespace npulens {

/// A lead to these pieces of the critical path on the timeline, on all the ranks that they lie on.
Lead leadToPath(const Profile& profile, std::span<const PathPiece> pieces);

/// A lead to the whole critical path of the typical step among these. It leads nowhere if there is nothing to replay.
Lead leadToPath(const Profile& profile, const std::set<std::int64_t>& steps);
/// The index of the chosen step whose length is their median. At least one of them must be in the graph.
std::size_t typicalStepOfPath(const Profile& profile, const std::set<std::int64_t>& steps);

Column pathColumn();
/// The time that these kernels are on the critical path. It is not known while the profile is loading, nor if some of
/// its ranks were skipped.
std::optional<Ns> timeOnPath(const Dataset& data, KernelRefs kernels);

} // namespace npulens
