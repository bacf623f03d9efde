#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Works out how long each step of a rank lasts until the next begins, once its kernels and host events are known.
void measureStepLengths(Rank& rank);

/// The step times of a rank that go into a mean over the chosen steps. The last step of a capture lacks its tail, the
/// time until the next step begins, and would look too short. So it is used only if there is no other step. An empty
/// `steps` chooses all.
std::vector<StepTime> stepsForMeans(const Rank& rank, const std::set<std::int64_t>& steps);

/// The parts of a step, which add up to its length.
struct StepPart {
    QString key;
    Text title;
    Ns (*of)(const StepTime&);
};
/// The parts to show for these steps. The time between steps and the copies are included only if one of `times` has
/// any.
std::vector<StepPart> stepParts(std::span<const StepTime> times);

/// Zero for no rows.
StepTime meanStepOf(std::span<const StepTime> times);

} // namespace npulens
