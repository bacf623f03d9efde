#pragma once

#include "core/derive/parallel/traffic.h"
#include "core/derive/replay/edit.h"
#include "core/derive/steps/call_steps.h"

// How much of a job's exposed transfer could run beside compute that does not depend on it.
namespace npulens {

/// Each is hidden under other compute, and by another switch.
enum class TransferUse : std::uint8_t { Gradients, Parameters, Tensor, Context, Tokens, Pipeline, Unknown };
inline constexpr std::size_t transferUseCount = 7;

/// Empty for Unknown.
std::optional<Dimension> dimensionOf(TransferUse use);

/// The transfers of one use on one rank, per step.
struct Hiding {
    Ns transfer = 0;
    Ns exposed = 0;
    Ns hideable = 0;
    double factor = 1;                    ///< Takes that much off the transfers of `exchanges`.
    std::vector<std::uint32_t> exchanges; ///< Those that are exposed, as indices into the rank's.
};

struct RankHiding {
    std::array<Hiding, transferUseCount> uses;
    bool isJudged = false;   ///< It has kernels, and transfers that are told from waiting.
    bool hasUnsplit = false; ///< Transfers that are not, and were left out.
    Ns exposedUnsplit = 0;   ///< The time per step in which those run and nothing computes.
    bool isSharded = false;  ///< It gathers parameters in the backward pass too, as FSDP does.

    const Hiding& operator[](TransferUse use) const { return uses[static_cast<std::size_t>(use)]; }
};

/// In the order of Profile::ranks. A rank without kernels has only its exchanges.
std::vector<RankHiding> findHiding(const Profile& profile, const Steps& steps);

/// Removes what is hideable of these uses. A rank without kernels follows one of its stage that has some.
Edit hidingEdit(const Profile& profile, const std::vector<RankHiding>& ranks, const std::set<TransferUse>& uses);

/// Those of a rank's exchanges that stand for their operators, so that a change reaches each operator once.
std::shared_ptr<const Occurrences> leadingExchanges(const Profile& profile, std::uint32_t rank,
                                                    const std::vector<std::uint32_t>& exchanges);

} // namespace npulens
