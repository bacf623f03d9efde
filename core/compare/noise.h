#pragma once

#include "core/derive/dataset.h"
#include "core/query/filter.h"

#include <functional>

// Whether two means differ by more than the steps behind them do. docs/compare.md gives the rule and its reasons.
namespace npulens {

/// A time that was measured in each of some steps. Plain numbers, which may be stored.
struct Spread {
    double mean = 0;
    double deviation = 0;     ///< The standard deviation from step to step. It says nothing if `freedom` is 0.
    std::int64_t count = 0;   ///< The steps in the mean.
    std::int64_t freedom = 0; ///< One less than the steps that the deviation is from.

    bool operator==(const Spread&) const = default;
    Spread scaled(double factor) const { return {mean * factor, deviation * factor, count, freedom}; }
};

Spread spreadOfValues(std::span<const double> values);

struct Difference {
    enum class Verdict : std::uint8_t {
        Noise,
        Real,
        Unsure, ///< Too large to pass for noise, but the steps are too few or too uneven to prove it.
    };

    double change = 0;
    /// The change that chance exceeds once in a hundred times. Empty if neither side shows a spread.
    std::optional<double> noise;
    Verdict verdict = Verdict::Unsure;

    bool isWithinNoise() const { return verdict == Verdict::Noise; }
    bool isBeyondNoise() const { return verdict == Verdict::Real; }
};

Difference differenceOf(const Spread& before, const Spread& after);

/// The chosen steps of a job, each as the mean of its ranks. Ranks wait for each other, so they are not samples of
/// their own.
class StepSeries {
public:
    StepSeries(const Dataset& data, const Filter& scope);

    bool isEmpty() const { return m_steps.empty(); }
    /// No step shows when the next begins.
    bool lacksTail() const { return m_mean.lacksTail; }
    /// Set `isOfTail` for a part that lies mostly between the steps.
    Spread of(const std::function<Ns(const StepTime&)>& part, bool isOfTail = false) const;

private:
    StepTime m_mean;
    std::vector<StepTime> m_steps;
    /// The last step, completed with the mean time between the other steps. It counts towards the spread, but not
    /// towards any mean.
    std::optional<StepTime> m_last;
};

/// The length of a job's step.
struct StepSpread {
    Spread step;        ///< Until the next begins.
    Spread withoutTail; ///< Until its last kernel ends.
    bool lacksTail = false;

    bool operator==(const StepSpread&) const = default;
    StepSpread scaled(double factor) const { return {step.scaled(factor), withoutTail.scaled(factor), lacksTail}; }
};

/// Of the filter's ranks and steps. Empty if there are no timed steps.
std::optional<StepSpread> stepSpreadOf(const Dataset& data, const Filter& scope = {});
/// If one side lacks the time between steps, both go without.
Difference differenceOf(const StepSpread& before, const StepSpread& after);

} // namespace npulens
