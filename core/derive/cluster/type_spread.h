#pragma once

#include "core/derive/cluster/rank_times.h"

namespace npulens {

/// The time that one type of kernel or communication operator takes on each rank of a stage, per step.
struct TypeSpread {
    std::string_view type;
    bool isCommunication = false;
    std::int64_t stage = noId;
    std::vector<std::pair<Ns, std::int64_t>> timeAndRank; ///< Ascending.

    /// Interpolated, at the nearest whole percent.
    Ns quantile(double fraction) const;
    /// The median of the other ranks. Needs two ranks.
    Ns typicalBeside(Ns own) const;
};

/// Sorted by how far the slowest rank exceeds the others, largest first. A rank is left out of the types that it does
/// not run.
std::vector<TypeSpread> typeSpreads(const Profile& profile, const Steps& steps);

} // namespace npulens
