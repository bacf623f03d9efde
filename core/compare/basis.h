#pragma once

#include "core/compare/change_list.h"
#include "core/compare/like_passes.h"
#include "core/compare/token_basis.h"

namespace npulens {

/// What the parts of a comparison set against each other.
struct ComparisonBasis {
    const std::array<Side, 2>& sides;
    bool perStep; ///< Both sides have steps.
    PassMatching passes;
    TokenBasis tokens;

    ComparisonBasis(const std::array<Side, 2>& both, const GivenTokens& given)
        : sides(both), perStep(both[0].hasSteps() && both[1].hasSteps()), passes(both),
          tokens(tokenBasisOf(both, passes, given)) {}

    /// Calls are then given for a mean pass of their phase.
    bool mixesPasses() const { return passes.kinds().size() > 1; }
};

} // namespace npulens
