#pragma once

#include "core/compare/change_list.h"
#include "core/compare/like_passes.h"
#include "core/compare/token_basis.h"

namespace npulens {

/// The two sides of a comparison, and how their times are made comparable: by step, by pass or by token.
struct ComparisonBasis {
    const std::array<Side, 2>& sides;
    bool perStep; ///< Both sides have steps.
    PassMatching passes;
    TokenBasis tokens;

    ComparisonBasis(const std::array<Side, 2>& both, const GivenTokens& given)
        : sides(both), perStep(both[0].hasSteps() && both[1].hasSteps()), passes(both),
          tokens(tokenBasisOf(both, passes, given)) {}

    /// Whether the sides hold serving passes of several kinds. Calls are then given for a mean pass of their phase.
    bool mixesPasses() const { return passes.kinds().size() > 1; }
};

} // namespace npulens
