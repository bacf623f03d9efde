#include "core/compare/time_change.h"

#include "core/base/append.h"
#include "core/base/format.h"

#include <cmath>

namespace npulens {

TimeChange TimeChange::of(const std::optional<Spread>& before, const std::optional<Spread>& after,
                          std::optional<double> scale) {
    TimeChange made;
    const Spread baseline = before.value_or(Spread());
    const Spread candidate = after.value_or(Spread());
    if (before)
        made.times[0] = std::llround(baseline.mean);
    if (after)
        made.times[1] = std::llround(candidate.mean);
    made.change = std::llround(candidate.mean - baseline.mean);
    if (before && scale)
        made.scaledBaseline = std::llround(baseline.mean * *scale);
    if (before && after)
        made.judged = differenceOf(baseline.scaled(scale.value_or(1)), candidate);
    return made;
}

Row TimeChange::cells(bool isScaled) const {
    Row row{optionalCell(change)};
    if (isScaled)
        row.push_back(optionalCell(change ? std::optional(size()) : std::nullopt));
    append(row, noiseCells(judged, Column::Kind::Duration));
    row.push_back(optionalCell(times[0]));
    if (isScaled)
        row.push_back(optionalCell(scaledBaseline));
    row.push_back(optionalCell(times[1]));
    return row;
}

Text TimeChange::remark() const {
    return remarkOn(judged);
}

std::vector<Column> noiseColumns(const QString& key, Column::Kind kind, bool isShown) {
    return {{key, Text::tr("Noise (±)"), kind, isShown ? Column::Audience::All : Column::Audience::Programs,
             Text::tr("Random variation exceeds this only 1 % of the time, judging by the spread from step to step.")},
            {"within_noise", Text::tr("Within noise"), Column::Kind::Flag, Column::Audience::Programs,
             Text::tr("Whether the change is too small to tell from noise.")}};
}

Row noiseCells(const std::optional<Difference>& difference, Column::Kind kind) {
    Row row(2);
    if (difference && difference->noise && kind == Column::Kind::Bandwidth)
        row[0] = *difference->noise;
    else if (difference && difference->noise)
        row[0] = static_cast<std::int64_t>(std::llround(*difference->noise));
    row[1] = difference && difference->isWithinNoise() ? QStringLiteral("true") : QStringLiteral("false");
    return row;
}

Text remarkOn(const std::optional<Difference>& difference) {
    static const Text noise = Text::tr("within noise");
    static const Text unsure = Text::tr("may be noise");
    if (!difference || difference->isBeyondNoise())
        return {};
    return difference->isWithinNoise() ? noise : difference->noise ? unsure : Text();
}

std::vector<Column> timeChangeColumns(const TimeChangeView& view) {
    using Kind = Column::Kind;
    const auto shownIf = [](bool isShown) { return isShown ? Column::Audience::All : Column::Audience::Programs; };
    std::vector<Column> columns{
        {"change_ns", Text::tr("Change"), Kind::Change, shownIf(view.showsChange && !view.isScaled)},
        {"scaled_change_ns", Text::tr("Change at equal tokens"), Kind::Change, shownIf(view.showsChange),
         Text::tr("The candidate minus the baseline at equal tokens. Above zero is slower.")}};
    append(columns, noiseColumns("noise_ns", Kind::Duration, view.showsNoise));
    columns.insert(columns.end(), {{"baseline_ns", Text::tr("Baseline"), Kind::Duration, shownIf(view.showsTimes)},
                                   {"scaled_baseline_ns", Text::tr("Baseline at equal tokens"), Kind::Duration,
                                    shownIf(view.showsTimes),
                                    Text::tr("The baseline's time, scaled to the candidate's tokens per device.")},
                                   {"candidate_ns", Text::tr("Candidate"), Kind::Duration, shownIf(view.showsTimes)}});
    std::erase_if(columns, [&view](const Column& column) { return !view.isScaled && column.key.startsWith("scaled"); });
    return columns;
}

Column remarkColumn() {
    return {"note", Text::tr("Status"), Column::Kind::Text, Column::Audience::Readers,
            Text::tr("Whether it was added or removed, or its change is within noise.")};
}

Text describeNoise(const Difference& difference, double baseline) {
    if (std::llround(difference.change) == 0)
        return {};
    if (!difference.noise)
        return difference.isWithinNoise()
                   ? Text::tr("That is within noise, since two runs of one job differ by as much.")
                   : Text::tr("Each side has only one measurement, so part of that may be noise.");
    const QString noise = formatDuration(std::llround(*difference.noise));
    if (difference.isBeyondNoise())
        return Text::tr("That is beyond the noise of ±%1.").arg(noise);
    if (!difference.isWithinNoise())
        return Text::tr("The measurements are too few or too uneven to tell that from the noise of ±%1.").arg(noise);
    constexpr double changeWorthSeeing = 0.03;
    return Text::sentences({Text::tr("That is within the noise of ±%1.").arg(noise),
                            *difference.noise > changeWorthSeeing * baseline
                                ? Text::tr("A longer capture would resolve smaller changes.")
                                : Text()});
}

} // namespace npulens
