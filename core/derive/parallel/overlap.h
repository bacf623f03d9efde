#pragma once

#include "core/derive/parallel/step_choice.h"
#include "core/derive/parallel/traffic.h"

namespace npulens {

/// The communication of one role on one rank, per step. Times are covered time, not sums of durations.
struct RoleOverlap {
    std::uint32_t role = 0; ///< An index into Traffic::roles.
    Ns total = 0;
    std::optional<Ns> exposed; ///< While no kernel computes.
    std::optional<Ns> transit; ///< The part of that in which data moves. The rest is waiting.

    std::optional<Ns> hidden() const { return exposed ? std::optional(total - *exposed) : std::nullopt; }
    std::optional<Ns> waiting() const { return exposed && transit ? std::optional(*exposed - *transit) : std::nullopt; }
};

/// Of the rank with that index in the chosen steps, or in the range that the profile was cut to. By role.
std::vector<RoleOverlap> overlapOf(const Profile& profile, std::uint32_t rank, const Steps& steps);

/// When each device of a rank computes. A rank without kernels has an empty entry under noId if its step table shows
/// that nothing was overlapped, and else none.
std::map<std::int32_t, Coverage> computingOf(const Rank& rank);

inline std::int32_t deviceOf(const Rank& wholeRank, const Exchange& exchange) {
    return exchange.row != noId ? wholeRank.kernels.device[exchange.row] : std::int32_t{noId};
}

} // namespace npulens
