#pragma once

#include "core/compare/matching.h"

namespace npulens {

class PassMatching;

/// The tokens of a step over the whole job, as the user gives them for the baseline and the candidate.
using GivenTokens = std::array<std::optional<std::int64_t>, 2>;

/// Reads "N" for both sides, or "N,M". Empty if the text is anything else.
std::optional<GivenTokens> parseTokens(const QString& text);

/// Whether two amounts of work are both known, and too far apart to compare their times as they are.
bool differNoticeably(std::optional<std::int64_t> before, std::optional<std::int64_t> after);

/// How much work a step does on each side.
struct TokenBasis {
    struct Load {
        std::optional<std::int64_t> tokens; ///< Over the whole job.
        std::optional<std::int64_t> devices;
        std::optional<std::int64_t> tokensOfRank;
        std::optional<std::int64_t> microbatches;
    };

    std::array<Load, 2> sides;
    /// The numbers of devices that time per token is worked out with, if both sides have tokens.
    std::array<std::int64_t, 2> countedDevices{1, 1};
    /// Set where the tokens or the devices differ: a device's tokens in the candidate over those in the baseline. The
    /// baseline's times are multiplied by it, which is to judge time per token and device.
    std::optional<double> scale;
    std::vector<Text> notes;

    /// The device time of a token, for a step of that length.
    std::optional<double> timeOfToken(std::size_t side, double step) const;
};

TokenBasis tokenBasisOf(const std::array<Side, 2>& sides, const PassMatching& passes, const GivenTokens& given);
/// "step", "token", "pass" or "call", as in JSON.
QString judgedBy(const PassMatching& passes, const TokenBasis& tokens, bool haveSteps);

} // namespace npulens
