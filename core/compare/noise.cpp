#include "core/compare/noise.h"

#include "core/derive/steps/step_means.h"

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

/// Two runs of one job differ by more than the steps of one run show, so a change below this share is always noise.
constexpr double leastRealShare = 0.005;
constexpr double leastRealShareWithoutSpread = 0.01;
/// One long pause widens the spread enough to cover the change that it makes. Above this share, none is called noise.
constexpr double mostNoiseShare = 0.1;

/// What Student's t exceeds, in either direction, once in a hundred times.
double studentLimit(std::int64_t freedom) {
    constexpr std::array few{63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169};
    if (freedom <= std::ssize(few))
        return few[static_cast<std::size_t>(freedom - 1)];
    // Fisher's expansion around the normal limit.
    const double inverse = 1 / static_cast<double>(freedom);
    return 2.5758 + inverse * (4.9166 + inverse * (8.8348 + inverse * 12.144));
}

/// Whether the capture holds all of a step, though not the start of the next.
bool isLikeStepBefore(const Rank& rank, std::int64_t step) {
    const QList<std::int32_t>& steps = rank.kernels.step;
    const auto kernels = std::count(steps.begin(), steps.end(), step);
    return kernels > 0 && kernels == std::count(steps.begin(), steps.end(), step - 1);
}

} // namespace

Spread spreadOfValues(std::span<const double> values) {
    if (values.empty())
        return {};
    Spread spread{.mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()),
                  .count = std::ssize(values),
                  .freedom = std::ssize(values) - 1};
    double squares = 0;
    for (const double value : values)
        squares += (value - spread.mean) * (value - spread.mean);
    spread.deviation = spread.freedom > 0 ? std::sqrt(squares / static_cast<double>(spread.freedom)) : 0;
    return spread;
}

Difference differenceOf(const Spread& before, const Spread& after) {
    Difference difference{.change = after.mean - before.mean};
    if (before.count == 0 || after.count == 0)
        return difference;
    const double size = std::abs(difference.change);
    const std::int64_t freedom = before.freedom + after.freedom;
    if (freedom > 0) {
        // If nothing has changed, both sides have one spread. So they pool it, which makes the test exact.
        const auto squaresOf = [](const Spread& side) {
            return side.deviation * side.deviation * static_cast<double>(side.freedom);
        };
        const double variance = (squaresOf(before) + squaresOf(after)) / static_cast<double>(freedom);
        const double error =
            std::sqrt(variance / static_cast<double>(before.count) + variance / static_cast<double>(after.count));
        difference.noise = std::max(studentLimit(freedom) * error, leastRealShare * before.mean);
    }
    // A spread from up to four steps is too vague to clear a change.
    const double mostNoise = (freedom > 2 ? mostNoiseShare : leastRealShareWithoutSpread) * before.mean;
    difference.verdict = difference.noise && size > *difference.noise ? Difference::Verdict::Real
                         : size <= mostNoise                          ? Difference::Verdict::Noise
                                                                      : Difference::Verdict::Unsure;
    return difference;
}

StepSeries::StepSeries(const Dataset& data, const Filter& scope) {
    std::vector<StepTime> all;
    std::map<std::int64_t, std::vector<StepTime>> ofStep;
    std::vector<StepTime> last;
    for (const Rank& rank : data.profile().ranks) {
        if (!scope.hasRank(rank.id))
            continue;
        for (const StepTime& time : stepsForMeans(rank, scope.steps))
            if (time.step != noId)
                ofStep[time.step].push_back(all.emplace_back(time));
        for (const StepTime& time : rank.stepTimes)
            if (time.lacksTail && scope.hasStep(time.step) && isLikeStepBefore(rank, time.step))
                last.push_back(time);
    }
    m_mean = meanStepOf(all);
    m_steps.reserve(ofStep.size());
    for (const auto& [step, times] : ofStep)
        m_steps.push_back(meanStepOf(times));

    // A long tail may be what varies most, and the last step would then pass for a steady one.
    const bool hasShortTail = m_mean.between * 50 < m_mean.length();
    if (hasShortTail && !ofStep.empty() && last.size() == ofStep.rbegin()->second.size() &&
        !ofStep.contains(last.front().step)) {
        m_last = meanStepOf(last);
        m_last->between += m_mean.between;
        m_last->beyond += m_mean.between;
        m_last->lacksTail = false;
    }
}

Spread StepSeries::of(const std::function<Ns(const StepTime&)>& part, bool isOfTail) const {
    std::vector<double> values;
    values.reserve(m_steps.size() + 1);
    for (const StepTime& time : m_steps)
        values.push_back(static_cast<double>(part(time)));
    if (m_last && !isOfTail)
        values.push_back(static_cast<double>(part(*m_last)));
    Spread spread = spreadOfValues(values);
    spread.mean = static_cast<double>(part(m_mean));
    spread.count = std::ssize(m_steps);
    return spread;
}

std::optional<StepSpread> stepSpreadOf(const Dataset& data, const Filter& scope) {
    const StepSeries series(data, scope);
    const StepSpread spread{series.of(&StepTime::length),
                            series.of([](const StepTime& time) { return time.length() - time.between; }),
                            series.lacksTail()};
    return spread.step.mean > 0 ? std::optional(spread) : std::nullopt;
}

Difference differenceOf(const StepSpread& before, const StepSpread& after) {
    return before.lacksTail || after.lacksTail ? differenceOf(before.withoutTail, after.withoutTail)
                                               : differenceOf(before.step, after.step);
}

} // namespace npulens
