#pragma once

#include "core/model/timeline.h"
#include "core/query/filter.h"
#include "core/result/flame_graph.h"

namespace npulens {

/// Device time by stack, by module or by a key. Its root equals the total of the kernels.
Flame deviceFlame(const Dataset& data, KernelRefs kernels, const FlameOptions& options);
/// The kernels that make up a node of that flame.
std::vector<KernelRef> kernelsOfNode(const Dataset& data, KernelRefs kernels, const Flame& flame, std::uint32_t node);
/// The time of one rank's threads in Python functions and operators, within the filter's steps or range.
Flame hostFlame(const Dataset& data, const Rank& rank, const RankTimeline& timeline, const Filter& filter,
                const FlameOptions& options);

} // namespace npulens
