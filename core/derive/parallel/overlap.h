#pragma once

#include "core/derive/parallel/step_choice.h"
#include "core/derive/parallel/traffic.h"

namespace npulens {

/// The communication of one role on one rank, per step. Times are covered time, not sums of durations.
struct RoleOverlap {
    std::uint32_t role = 0; ///< An index into Traffic::roles.
    Ns total = 0;
    std::optional<Ns> exposed; ///< While no kernel computes.
    std::optional<Ns> transit; ///< The part of `exposed` in which data moves. The rest is waiting.

    std::optional<Ns> hidden() const { return exposed ? std::optional(total - *exposed) : std::nullopt; }
    std::optional<Ns> waiting() const { return exposed && transit ? std::optional(*exposed - *transit) : std::nullopt; }
};

/// One entry for each role of a rank, over the chosen steps or the range that the profile was cut to. `rank` is an
/// index into Profile::ranks.
std::vector<RoleOverlap> overlapOf(const Profile& profile, std::uint32_t rank, const Steps& steps);

/// The times at which each device of a rank computes. A rank without kernels has no entry, unless its step table shows
/// that nothing was overlapped: then it has an empty entry under noId.
std::map<std::int32_t, Coverage> computingOf(const Rank& rank);

inline std::int32_t deviceOf(const Rank& wholeRank, const Exchange& exchange) {
    return exchange.row != noId ? wholeRank.kernels.device[exchange.row] : std::int32_t{noId};
}

} // namespace npulens
