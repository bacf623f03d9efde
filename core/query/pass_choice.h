#pragma once

#include "core/derive/serving/serving_passes.h"
#include "core/query/filter.h"

namespace npulens {

struct ChosenPass {
    std::uint32_t rank = 0;   ///< An index into Profile::ranks.
    std::uint32_t number = 0; ///< Its place among that rank's.
    const ServingPass* pass = nullptr;

    const ServingPass* operator->() const { return pass; }
};
using ChosenPasses = std::vector<ChosenPass>;

/// The serving passes in the filter's ranks, steps and time, by rank and start. A time range holds a pass if it holds
/// the middle of it.
ChosenPasses choosePasses(const Profile& profile, const Filter& filter);

/// Without those that the capture cuts.
ChosenPasses wholePasses(ChosenPasses passes);

/// The figures of some passes. Where none has the idle time before it, their times leave it out.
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

/// Of at least one pass. `ownTimes` leaves the idle time before them out in any case.
PassFigures figuresOfPasses(const ChosenPasses& passes, bool ownTimes = false);

/// Decode, Mixed, Prefill, then Forward for passes whose kind is unknown.
inline constexpr std::array servingPhases{Phase::Decode, Phase::Mixed, Phase::Prefill, Phase::Forward};

ChosenPasses passesOfPhase(ChosenPasses passes, Phase phase);

/// Missing for passes whose kind is unknown.
std::optional<QString> servingPhaseKey(Phase phase);
Text servingPhaseTitle(Phase phase);

} // namespace npulens
