#pragma once

#include "core/compare/noise.h"
#include "core/result/table.h"

namespace npulens {

/// One time on both sides, as every table of a comparison gives it.
struct TimeChange {
    std::array<std::optional<Ns>, 2> times;
    std::optional<Ns> change;
    /// Where the sides differ in tokens: the baseline's time for as many tokens on a device as the candidate has.
    std::optional<Ns> scaledBaseline;
    /// Against the scaled baseline, if there is one. Empty for something that only one side has.
    std::optional<Difference> judged;

    /// A side without a value counts as taking no time. `scale` is TokenBasis::scale.
    static TimeChange of(const std::optional<Spread>& before, const std::optional<Spread>& after,
                         std::optional<double> scale);

    /// The change that is judged.
    Ns size() const { return scaledBaseline ? times[1].value_or(0) - *scaledBaseline : change.value_or(0); }
    bool isWithinNoise() const { return judged && judged->isWithinNoise(); }
    bool hasNoise() const { return judged && judged->noise; }
    /// For timeChangeColumns().
    Row cells(bool isScaled) const;
    Text remark() const;
};

/// Which of timeChangeColumns() people see. JSON and CSV always have all of them.
struct TimeChangeView {
    bool isScaled = false;
    bool showsChange = true;
    bool showsNoise = true;
    bool showsTimes = true;
};
std::vector<Column> timeChangeColumns(const TimeChangeView& view);
/// The noise of a change in a figure of that kind, and whether the change is within it.
std::vector<Column> noiseColumns(const QString& key, Column::Kind kind, bool isShown);
Row noiseCells(const std::optional<Difference>& difference, Column::Kind kind);
/// Empty for a change that stands out, or that no spread can judge.
Text remarkOn(const std::optional<Difference>& difference);
/// The column for TimeChange::remark(), and for what one side lacks.
Column remarkColumn();

/// A sentence that follows the one with the change.
Text describeNoise(const Difference& difference, double baseline);

} // namespace npulens
