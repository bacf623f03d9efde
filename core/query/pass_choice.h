#pragma once

#include "core/derive/serving/serving_passes.h"
#include "core/query/filter.h"

namespace npulens {

struct ChosenPass {
    std::uint32_t rank = 0;   ///< An index into Profile::ranks.
    std::uint32_t number = 0; ///< Its position among that rank's passes.
    const ServingPass* pass = nullptr;

    const ServingPass* operator->() const { return pass; }
};
using ChosenPasses = std::vector<ChosenPass>;

/// The serving passes in the filter's ranks, steps and time, by rank and start. A time range holds a pass if it holds
/// the middle of it.
ChosenPasses choosePasses(const Profile& profile, const Filter& filter);

/// Leaves out the passes that the start or end of the capture cuts off.
ChosenPasses wholePasses(ChosenPasses passes);

/// The figures of some passes. A pass's time includes the idle time before it, unless that is unknown for all of them.
struct PassFigures {
    std::vector<Ns> times;
    bool isWholeTime = true;
    Ns median = 0;
    Ns p99 = 0;
    Ns mean = 0;
    Ns meanDevice = 0;
    std::optional<double> meanTokens;
    std::optional<double> tokensPerSecond;
};

/// Needs at least one pass. With `ownTimes`, the idle time before each pass is always left out.
PassFigures figuresOfPasses(const ChosenPasses& passes, bool ownTimes = false);

/// Decode, Mixed, Prefill, then Forward for passes whose kind is unknown.
inline constexpr std::array servingPhases{Phase::Decode, Phase::Mixed, Phase::Prefill, Phase::Forward};

ChosenPasses passesOfPhase(ChosenPasses passes, Phase phase);

/// Missing for passes whose kind is unknown.
std::optional<QString> servingPhaseKey(Phase phase);
Text servingPhaseTitle(Phase phase);

} // namespace npulens
