#include "core/gate/gate.h"

#include "core/base/format.h"
#include "core/derive/steps/step_means.h"
#include "core/gate/step_noise.h"

#include <cmath>

namespace npulens {
namespace {

/// A job goes at the pace of its slowest rank.
std::vector<double> stepLengthsOf(const Side& side, bool withTails) {
    std::map<std::int64_t, Ns> whole;
    std::map<std::int64_t, Ns> cut;
    for (const Rank& rank : side.data.profile().ranks) {
        for (const StepTime& time : rank.stepTimes) {
            if (side.filter.hasRank(rank.id) && side.filter.hasStep(time.step) && time.step != noId) {
                Ns& longest = (withTails && time.lacksTail ? cut : whole)[time.step];
                longest = std::max(longest, time.length() - (withTails ? 0 : time.between));
            }
        }
    }
    std::vector<double> lengths;
    lengths.reserve(whole.size() + cut.size());
    for (const auto& [step, length] : whole)
        lengths.push_back(static_cast<double>(length));
    // Even without its tail, a step may be too long.
    const double usual = whole.empty() ? 0 : meanOfSteps(lengths);
    for (const auto& [step, length] : cut)
        if (!whole.contains(step) && static_cast<double>(length) > usual)
            lengths.push_back(static_cast<double>(length));
    return lengths;
}

} // namespace

void checkStep(const std::array<Side, 2>& sides, const Standard& standard, GateResult& result) {
    if (!standard.checksStep) {
        result.notRun.push_back({"step", Text::tr("The standard turns this check off.")});
        return;
    }
    const std::array<StepTime, 2> means = meanSteps(sides);
    const bool withTails = !means[0].lacksTail && !means[1].lacksTail;
    std::array lengths{stepLengthsOf(sides[0], withTails), stepLengthsOf(sides[1], withTails)};
    if (lengths[0].empty() || lengths[1].empty() || meanOfSteps(lengths[0]) <= 0) {
        result.notRun.push_back({"step", Text::tr("One side has no timed steps; see --step-marker.")});
        if (!lengths[0].empty() && lengths[1].empty() && sides[1].hasSteps())
            result.blindSpots.push_back(
                {BlindSpot::Partial,
                 Text::tr("The candidate's steps cannot be timed, since its start times are missing.")});
        else if (!lengths[0].empty() && lengths[1].empty())
            result.blindSpots.push_back(
                {BlindSpot::Unmatched,
                 Text::tr("The baseline has steps and the candidate has none, so a slower step would not show.")});
        return;
    }

    const double scale = result.tokens.scale.value_or(1);
    const double captured = meanOfSteps(lengths[0]);
    for (double& length : lengths[0])
        length *= scale;
    const double before = meanOfSteps(lengths[0]);
    const double after = meanOfSteps(lengths[1]);
    const double noise =
        stepNoise(lengths[0], lengths[1], standard.step).value_or(standard.step.unknownSpread * before);
    const double longest = before / standard.step.ratio + noise;
    std::vector<Text> changes;
    for (const StepPart& part : stepParts(means))
        changes.push_back(
            Text::tr("%1 %2")
                .arg(part.title)
                .arg(formatChange(part.of(means[1]) - std::llround(static_cast<double>(part.of(means[0])) * scale))));
    const QString baseline = formatDuration(std::llround(before));
    result.checks.push_back({"step", "all", after > 0 ? std::optional(before / after) : std::nullopt, before / longest,
                             reaches(longest, after), true,
                             Text::tr("%1 → %2, with %3 allowed for noise (%4)")
                                 .arg(result.tokens.scale ? Text::tr("%1 at equal tokens (%2 as captured)")
                                                                .arg(baseline)
                                                                .arg(formatDuration(std::llround(captured)))
                                                          : Text::literal(baseline))
                                 .arg(formatDuration(std::llround(after)))
                                 .arg(formatDuration(std::llround(noise)))
                                 .arg(Text::list(changes))});
}

} // namespace npulens
