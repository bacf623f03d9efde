#include "core/regression/gate.h"

#include "core/model/step_means.h"
#include "core/text/format.h"

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

/// The lengths of a job's steps.
struct StepSample {
    std::vector<double> lengths;

    double count() const { return static_cast<double>(lengths.size()); }
    double mean() const { return std::accumulate(lengths.begin(), lengths.end(), 0.0) / count(); }
    std::optional<double> variance() const {
        if (lengths.size() < 2)
            return std::nullopt;
        const double middle = mean();
        double squares = 0;
        for (const double length : lengths)
            squares += std::pow(length - middle, 2);
        return squares / (count() - 1);
    }
};

/// A job goes at the pace of its slowest rank.
StepSample stepSampleOf(const Side& side, bool withTails) {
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
    StepSample sample;
    for (const auto& [step, length] : whole)
        sample.lengths.push_back(static_cast<double>(length));
    // Even without its tail, a step may be too long.
    const double usual = whole.empty() ? 0 : sample.mean();
    for (const auto& [step, length] : cut)
        if (!whole.contains(step) && static_cast<double>(length) > usual)
            sample.lengths.push_back(static_cast<double>(length));
    return sample;
}

/// How much of a difference between the two means may be chance.
double noiseBetween(const StepSample& before, const StepSample& after, const StepLimits& limits) {
    const double freedom = before.count() + after.count() - 2;
    if (freedom < 1)
        return limits.unknownSpread * before.mean();
    // A candidate must not earn its allowance by the very pauses that make it slow.
    constexpr double mostGrowth = 9;
    const double reference =
        before.variance().value_or(std::pow(limits.unknownSpread * before.mean() / limits.spreadErrors, 2));
    const double ofAfter = std::min(after.variance().value_or(reference), reference * mostGrowth);
    const double error = std::sqrt(before.variance().value_or(ofAfter) / before.count() + ofAfter / after.count());
    // Few steps understate their spread. This follows Student's t closely enough.
    return std::min(limits.spreadErrors * (1 + 3 / freedom) * error, limits.spreadShare * before.mean());
}

} // namespace

void checkStep(const std::array<Side, 2>& sides, const Standard& standard, GateResult& result) {
    if (!standard.step) {
        result.notRun.push_back({"step", Text::tr("The standard switches this check off.")});
        return;
    }
    const std::array<StepTime, 2> means = meanSteps(sides);
    const bool withTails = !means[0].lacksTail && !means[1].lacksTail;
    const std::array samples{stepSampleOf(sides[0], withTails), stepSampleOf(sides[1], withTails)};
    if (samples[0].lengths.empty() || samples[1].lengths.empty() || samples[0].mean() <= 0) {
        result.notRun.push_back({"step", Text::tr("A side has no timed steps; see --step-marker.")});
        if (!samples[0].lengths.empty() && samples[1].lengths.empty() && sides[1].hasSteps())
            result.blindSpots.push_back(
                {BlindSpot::Partial,
                 Text::tr("The candidate's steps cannot be timed, since it lost its start times.")});
        return;
    }

    const double before = samples[0].mean();
    const double after = samples[1].mean();
    const double noise = noiseBetween(samples[0], samples[1], *standard.step);
    const double longest = before / standard.step->ratio + noise;
    std::vector<Text> changes;
    for (const StepPart& part : stepParts())
        changes.push_back(Text::tr("%1 %2").arg(part.title).arg(formatChange(part.of(means[1]) - part.of(means[0]))));
    result.checks.push_back({"step", "all", after > 0 ? std::optional(before / after) : std::nullopt, before / longest,
                             reaches(longest, after), true,
                             Text::tr("%1 → %2, with %3 allowed for noise (%4)")
                                 .arg(formatDuration(std::llround(before)))
                                 .arg(formatDuration(std::llround(after)))
                                 .arg(formatDuration(std::llround(noise)))
                                 .arg(Text::list(changes))});
}

} // namespace npulens
