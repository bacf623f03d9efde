#pragma once

#include "core/derive/parallel/expert_groups.h"
#include "core/derive/steps/call_steps.h"

namespace npulens {

/// One run of a rank's experts: their work on the tokens of one layer, forward or backward.
struct ExpertRun {
    std::int32_t step = noId;
    std::int32_t layer = noId;
    TimeRange span;
    Ns time = 0;
    /// What it would take if the router gave the group's ranks as many tokens each, on this device.
    Ns evenTime = 0;
    /// Its excess over that if it is the last of its group to finish, and else 0. The group waits this long.
    Ns delay = 0;
    std::int64_t tokens = noId;
    std::vector<std::uint32_t> rows; ///< The kernels whose size depends on the tokens, as rows of the whole profile.
};

struct TokenExchange {
    std::uint32_t index = 0; ///< Into the rank's exchanges.
    bool isCombine = false;
};

struct RankExperts {
    std::vector<ExpertRun> runs;
    std::vector<TokenExchange> exchanges;
};

/// In the order of Profile::ranks.
const std::vector<RankExperts>& expertWorkOf(const Profile& profile);

/// By rank and step: how much longer its experts took than with an even share of the tokens. It may be negative.
std::vector<std::map<std::int64_t, double>> routedExcessOf(const Profile& profile);

/// A rank's experts in the chosen steps, per step.
struct ExpertLoad {
    Ns time = 0;
    Ns evenTime = 0;
    Ns delay = 0;
    std::optional<std::int64_t> tokens; ///< The mean of its runs.
};

ExpertLoad expertLoadOf(const Profile& profile, std::uint32_t rank, const Steps& steps);

} // namespace npulens
