#include "core/compare/step_changes.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/compare/pass_changes.h"

#include <cmath>

namespace npulens {
namespace {

struct PartChange {
    QString key;
    Text title;
    Phase phase = Phase::Unknown;
    TimeChange time;

    bool isIdleTime() const { return key == "idle" || key == "between_steps"; }
};

/// The mean over the ranks of all their chosen time.
StepTime meanWholeTimeOf(const Side& side) {
    std::vector<StepTime> ofRanks;
    for (const Rank& rank : side.data.profile().ranks)
        if (side.filter.hasRank(rank.id) && !rank.stepTimes.empty())
            ofRanks.push_back(wholeTimeOf(rank, side.filter));
    return meanStepOf(ofRanks);
}

/// The total comes first. Empty if a side has no times.
std::vector<PartChange> partsOfStep(const ComparisonBasis& basis, std::vector<Text>& notes) {
    const std::array<Side, 2>& sides = basis.sides;
    const bool withCopies = sides[0].recordsCopies() && sides[1].recordsCopies();
    const std::array means = basis.perStep
                                 ? meanSteps(sides)
                                 : madeAlike({meanWholeTimeOf(sides[0]), meanWholeTimeOf(sides[1])}, withCopies);
    if ((means[0].length() > 0) != (means[1].length() > 0))
        notes.push_back(notRecordedOn(means[0].length() > 0 ? 1 : 0, Text::tr("Time per step")));
    if (means[0].length() <= 0 || means[1].length() <= 0)
        return {};
    if (basis.perStep && means[0].lacksTail)
        notes.push_back(Text::tr(
            "One side does not show when its next step begins, so the time between steps is left out on both."));
    std::vector<StepPart> parts{{"total", Text::tr("Total"), [](const StepTime& time) { return time.length(); }}};
    append(parts, stepParts(means));
    const std::array series{StepSeries(sides[0].data, sides[0].filter), StepSeries(sides[1].data, sides[1].filter)};
    std::vector<PartChange> changes;
    changes.reserve(parts.size());
    for (const StepPart& part : parts)
        changes.push_back({part.key, part.title, Phase::Unknown,
                           basis.perStep ? changeOfPart(part, series, means, withCopies, basis.tokens.scale)
                                         : TimeChange{{part.of(means[0]), part.of(means[1])}}});
    return changes;
}

std::vector<PartChange> partsOfPasses(const ComparisonBasis& basis) {
    std::vector<PartChange> changes;
    for (const Phase phase : servingPhases)
        for (const PassPart& part : likePartsOf(basis.passes, basis.sides, phase))
            changes.push_back({part.key, basis.passes.inPhase(part.title, phase), phase,
                               TimeChange::of(part.times[0], part.times[1], std::nullopt)});
    return changes;
}

Table tableOfParts(const Text& title, const std::vector<PartChange>& parts, bool isScaled) {
    using Kind = Column::Kind;
    const bool hasChanges = parts.empty() || parts.front().time.change;
    const bool isOfPasses = !parts.empty() && parts.front().phase != Phase::Unknown;
    Table table{title,
                {{"item", Text::tr("Item")}, {"part", Text::tr("Item"), Kind::Text, Column::Audience::Programs}}};
    append(table.columns,
           timeChangeColumns({isScaled, hasChanges, std::ranges::any_of(parts, [](const PartChange& part) {
                                  return part.time.hasNoise();
                              })}));
    table.columns.insert(table.columns.end(), {{"baseline_share", Text::tr("Baseline share"), Kind::Share},
                                               {"candidate_share", Text::tr("Candidate share"), Kind::Share},
                                               remarkColumn()});
    if (isOfPasses)
        table.columns.push_back(phaseColumn());
    std::array<std::optional<Ns>, 2> totals;
    for (const PartChange& part : parts) {
        if (part.key == "total")
            totals = part.time.times;
        Row row{part.title, part.key};
        append(row, part.time.cells(isScaled));
        for (std::size_t side = 0; side < 2; ++side)
            row.emplace_back(shareOf(part.time.times[side].value_or(0), totals[side].value_or(0)));
        row.emplace_back(part.time.remark());
        if (isOfPasses)
            row.push_back(phaseCell(part.phase));
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::vector<ChangeList::Entry> entriesOfParts(const std::vector<PartChange>& parts, bool onlyIdleTime) {
    std::vector<ChangeList::Entry> entries;
    for (std::size_t row = 0; row < parts.size(); ++row)
        if (parts[row].time.change && (!onlyIdleTime || parts[row].isIdleTime()))
            entries.push_back({row, parts[row].title, parts[row].time});
    return entries;
}

Text describeTimeOfToken(const TokenBasis& tokens, const TimeChange& step) {
    const auto before = tokens.timeOfToken(0, static_cast<double>(step.times[0].value_or(0)));
    const auto after = tokens.timeOfToken(1, static_cast<double>(step.times[1].value_or(0)));
    if (!before || !after || (!tokens.scale && tokens.countedDevices[0] == tokens.countedDevices[1]))
        return {};
    return (*after > *before
                ? Text::tr("A token takes %1 more device time (%2 → %3), which is %4 less throughput per device.")
                : Text::tr("A token takes %1 less device time (%2 → %3), which is %4 more throughput per device."))
        .arg(formatShare(std::abs(*after / *before - 1)))
        .arg(formatDuration(std::llround(*before)))
        .arg(formatDuration(std::llround(*after)))
        .arg(formatShare(std::abs(*before / *after - 1)));
}

std::vector<Text> describeStep(const std::vector<PartChange>& parts, const TokenBasis& tokens) {
    const TimeChange& step = parts.front().time;
    const Ns before = step.times[0].value_or(0);
    const auto sentence = [](Ns change, Ns base, const Text& longer, const Text& less, const Text& same) {
        return (change > 0   ? longer
                : change < 0 ? less
                             : same)
            .arg(formatDuration(std::abs(change)))
            .arg(formatShare(shareOf(std::abs(change), base)));
    };
    const Text ofStep =
        sentence(step.change.value_or(0), before, Text::tr("The step takes %1 longer (%2)."),
                 Text::tr("The step takes %1 less (%2)."), Text::tr("The step takes as long as before."));
    const Ns base = step.scaledBaseline.value_or(before);
    const Text noise = describeNoise(step.judged.value_or(Difference()), static_cast<double>(base));
    std::vector<Text> changes;
    for (const PartChange& part : std::span(parts).subspan(1))
        if (part.time.size() != 0)
            changes.push_back(part.time.isWithinNoise()
                                  ? Text::tr("%1 within noise").arg(part.title)
                                  : Text::tr("%1 %2").arg(part.title).arg(formatChange(part.time.size())));
    const bool isAllNoise =
        std::ranges::all_of(parts, [](const PartChange& part) { return part.time.isWithinNoise(); });
    const Text ofParts = isAllNoise || changes.empty() ? Text()
                         : tokens.scale                ? Text::tr("At equal tokens: %1.").arg(Text::list(changes))
                                                       : Text::tr("%1.").arg(Text::list(changes));
    if (!tokens.scale)
        return {Text::sentences({ofStep, noise, describeTimeOfToken(tokens, step)}), ofParts};
    return {
        Text::sentences({describeTimeOfToken(tokens, step),
                         sentence(step.size(), base, Text::tr("At equal tokens per device, a step takes %1 longer."),
                                  Text::tr("At equal tokens per device, a step takes %1 less."),
                                  Text::tr("At equal tokens per device, a step takes as long as before.")),
                         noise,
                         Text::tr("As captured, the step goes from %1 to %2.")
                             .arg(formatDuration(before))
                             .arg(formatDuration(step.times[1].value_or(0)))}),
        ofParts};
}

void noteWhatStepsLeaveOut(const std::array<Side, 2>& sides, std::vector<Text>& summary, std::vector<Text>& notes) {
    std::array<Ns, 2> outside{};
    bool hasFoundSteps = false;
    bool lacksLastTail = false;
    for (std::size_t side = 0; side < 2; ++side) {
        const Dataset& data = sides[side].data;
        const Filter& filter = sides[side].filter;
        hasFoundSteps = hasFoundSteps || (data.profile().hasFoundSteps && filter.steps.empty());
        for (const KernelRef ref :
             data.profile().hasFoundSteps ? selectKernels(data, filter) : std::vector<KernelRef>())
            outside[side] += data.at(&KernelTable::step, ref) == noId ? data.at(&KernelTable::duration, ref) : 0;
        const auto isChosen = [&filter](const StepTime& time) { return filter.hasStep(time.step); };
        for (const Rank& rank : data.profile().ranks)
            lacksLastTail =
                lacksLastTail || (filter.hasRank(rank.id) && std::ssize(stepsForMeans(rank, filter.steps)) <
                                                                 std::ranges::count_if(rank.stepTimes, isChosen));
    }
    if (hasFoundSteps && outside[0] + outside[1] > 0)
        summary.push_back(Text::tr("Outside the steps, as in a prefill, kernels take %1 in the baseline "
                                   "and %2 in the candidate. The tables leave them out.")
                              .arg(formatDuration(outside[0]))
                              .arg(formatDuration(outside[1])));
    if (lacksLastTail)
        notes.push_back(
            Text::tr("The step table leaves out a last step whose end is unknown; the other tables include it."));
}

std::optional<bool> arePassesWithinNoise(const PassMatching& passes, const std::vector<PartChange>& parts) {
    std::set<Phase> unjudged;
    for (const LikePasses& kind : passes.kinds())
        unjudged.insert(kind.phase);
    for (const PartChange& part : parts) {
        if (part.key == "total" && !part.time.isWithinNoise())
            return false;
        unjudged.erase(part.phase);
    }
    return unjudged.empty() ? std::optional(true) : std::nullopt;
}

} // namespace

TimeChange changeOfPart(const StepPart& part, const std::array<StepSeries, 2>& series,
                        const std::array<StepTime, 2>& means, bool withCopies, std::optional<double> scale) {
    const auto spreadOn = [&](std::size_t side) {
        Spread spread = series[side].of(
            [&](const StepTime& time) {
                return part.of(madeAlike({time, means[side]}, withCopies)[0]);
            },
            part.key == "between_steps" || part.key == "copies");
        spread.mean = static_cast<double>(part.of(means[side]));
        return spread;
    };
    return TimeChange::of(spreadOn(0), spreadOn(1), scale);
}

BarChart changeChart(const Text& title, std::span<const ChangeList::Entry> entries) {
    BarChart chart{.title = title,
                   .series = {{Text::tr("Slower"), 0xD55E00},
                              {Text::tr("Faster"), 0x0072B2},
                              {Text::tr("Within noise"), 0xA6ABB3}}};
    for (const auto& [row, label, time] : entries) {
        chart.bars.push_back({label, Filter(), Text::list({label, time.remark()})});
        const std::size_t own = time.isWithinNoise() ? 2 : time.size() < 0 ? 1 : 0;
        for (std::size_t series = 0; series < chart.series.size(); ++series)
            chart.series[series].values.push_back(series == own ? time.size() : 0);
    }
    if (std::ranges::all_of(chart.series.back().values, [](Ns value) { return value == 0; }))
        chart.series.pop_back();
    return chart;
}

StepChanges stepChanges(const ComparisonBasis& basis, std::vector<Text>& notes) {
    StepChanges changes;
    const bool byPass = basis.passes.stepsAreUnlike();
    const std::vector<PartChange> parts = byPass ? partsOfPasses(basis) : partsOfStep(basis, notes);
    const bool isScaled = basis.tokens.scale.has_value();
    changes.table = tableOfParts(byPass          ? Text::tr("Mean pass")
                                 : basis.perStep ? Text::tr("The step")
                                                 : Text::tr("Total time"),
                                 parts, isScaled);
    changes.chart = changeChart(byPass     ? Text::tr("Change in pass time")
                                : isScaled ? Text::tr("Change in step time at equal tokens")
                                           : Text::tr("Change in step time"),
                                entriesOfParts(parts, false));
    // Beside calls that are given for a pass, the idle time of a whole step would be out of scale.
    if (byPass || !basis.mixesPasses())
        changes.largest = entriesOfParts(parts, true);
    changes.subjectOf = [parts](const std::array<Side, 2>& sides, std::size_t row) {
        const PartChange& part = parts[row];
        RowSubject subject{.title = part.title, .phase = part.phase, .isIdleTime = part.isIdleTime()};
        if (part.key == "compute" || part.key == "exposed_communication")
            for (std::size_t side = 0; side < 2; ++side)
                subject.sides[side].kernels = sides[side].kernels(false, part.key != "compute");
        return subject;
    };

    if (byPass) {
        changes.isWithinNoise = arePassesWithinNoise(basis.passes, parts);
    } else if (basis.perStep && !parts.empty()) {
        changes.step = parts.front().time;
        changes.isWithinNoise = parts.front().time.isWithinNoise();
        changes.summary = describeStep(parts, basis.tokens);
    } else if (!basis.passes.isEmpty()) {
        changes.isWithinNoise = arePassesWithinNoise(basis.passes, partsOfPasses(basis));
    }
    append(changes.summary, describePassChanges(basis.passes));
    if (basis.perStep && !basis.mixesPasses())
        noteWhatStepsLeaveOut(basis.sides, changes.summary, notes);
    std::erase_if(changes.summary, std::mem_fn(&Text::isEmpty));
    return changes;
}

} // namespace npulens
