#pragma once

#include "core/model/occurrences.h"

#include <memory>
#include <set>

namespace npulens {

/// One thing that a fix or a what-if does to a capture.
struct Change {
    enum class Target : std::uint8_t {
        Kernels,          ///< The durations of compute kernels.
        Transfers,        ///< The time in which communication moves data, for all its members. Never the waiting.
        Host,             ///< The host's work or, where the host was not recorded, the device's gaps.
        Synchronisations, ///< The host no longer waits in them.
        Lateness,         ///< The members of a stage reach these collectives together, and absent ranks are on time.
        HostLikePeers,    ///< The rank's host takes as long as is usual in its stage.
        Level,            ///< On all ranks, each kernel takes the mean and each transfer the median of its kind.
    };

    Target target = Target::Kernels;
    double factor = 0;        ///< What the times are multiplied by. Only the first three targets take it.
    std::int64_t rank = noId; ///< noId for all ranks.
    /// In rows of the whole profile. Null for everything of that target on the rank.
    std::shared_ptr<const Occurrences> where;
    std::set<std::int64_t> steps; ///< Empty for all.
};

/// What a fix would change in the capture. It does not refer to the finding that proposes the fix, so the replay needs
/// no knowledge of checks. It is empty if the effect of the fix is not known.
using Edit = std::vector<Change>;

} // namespace npulens
