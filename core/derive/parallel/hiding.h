#pragma once

#include "core/derive/parallel/traffic.h"
#include "core/derive/replay/edit.h"
#include "core/derive/steps/call_steps.h"

// How much of a job's exposed transfer could run beside compute that does not depend on it.
namespace npulens {

/// What a transfer carries. Each use overlaps with different compute, and a different framework switch enables that.
enum class TransferUse : std::uint8_t { Gradients, Parameters, Tensor, Context, Tokens, Pipeline, Unknown };
inline constexpr std::size_t transferUseCount = 7;

/// Empty for Unknown.
std::optional<Dimension> dimensionOf(TransferUse use);

/// The transfers of one use on one rank, per step.
struct Hiding {
    Ns transfer = 0;
    Ns exposed = 0;
    Ns hideable = 0;
    double factor = 1;                    ///< Scaling `exchanges` by this removes `hideable`.
    std::vector<std::uint32_t> exchanges; ///< The exposed ones, as indices into the rank's exchanges.
};

struct RankHiding {
    std::array<Hiding, transferUseCount> uses;
    bool isJudged = false;   ///< It has kernels, and its transfers can be told from waiting.
    bool hasUnsplit = false; ///< Some transfers cannot be told from waiting, and were left out.
    Ns exposedUnsplit = 0;   ///< The exposed time of those transfers, per step.
    bool isSharded = false;  ///< It gathers parameters in the backward pass too, as FSDP does.

    const Hiding& operator[](TransferUse use) const { return uses[static_cast<std::size_t>(use)]; }
};

/// In the order of Profile::ranks. A rank without kernels has only its exchanges.
std::vector<RankHiding> findHiding(const Profile& profile, const Steps& steps);

/// An edit that removes the hideable transfer time of these uses. A rank without kernels is treated like a rank of its
/// stage that has kernels.
Edit hidingEdit(const Profile& profile, const std::vector<RankHiding>& ranks, const std::set<TransferUse>& uses);

/// Several ranks have an exchange for the same operator. This keeps only the exchanges through which this rank
/// represents an operator, so that a change is applied to each operator once.
std::shared_ptr<const Occurrences> leadingExchanges(const Profile& profile, std::uint32_t rank,
                                                    const std::vector<std::uint32_t>& exchanges);

} // namespace npulens
