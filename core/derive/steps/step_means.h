#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Works out how long each step of a rank lasts until the next begins, once its kernels and host events are known.
void measureStepLengths(Rank& rank);

/// The rows of a rank that stand for the chosen steps in a mean. A step without its tail would pass for a short one,
/// so it counts only where there is no other. An empty `steps` chooses all.
std::vector<StepTime> stepsForMeans(const Rank& rank, const std::set<std::int64_t>& steps);

/// The parts of a step, which add up to its length.
struct StepPart {
    QString key;
    Text title;
    Ns (*of)(const StepTime&);
};
/// The time between steps and the copies are among them only if one of `times` has any.
std::vector<StepPart> stepParts(std::span<const StepTime> times);

/// Zero for no rows.
StepTime meanStepOf(std::span<const StepTime> times);

} // namespace npulens
