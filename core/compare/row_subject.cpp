#include "core/compare/row_subject.h"

#include "core/base/format.h"

#include <cmath>

namespace npulens {

SubjectStack costliestStackOf(const Dataset& data, const RowSubject::OnSide& subject) {
    if (subject.stack != StackId::None)
        return {subject.stack, std::nullopt, 1};
    if (!subject.kernels.empty()) {
        const Partition parts(data, subject.kernels, {GroupKey::Stack});
        Group costliest = std::move(parts.costliest(1).front());
        costliest.statistics = statisticsOf(data, costliest.kernels);
        const StackId stack = data.at(&KernelTable::stack, costliest.first());
        return {stack, std::move(costliest), parts.size()};
    }
    std::map<StackId, Ns> times;
    for (const RowSubject::Stretch& stretch : subject.stretches)
        if (stretch.stack != StackId::None)
            times[stretch.stack] += stretch.time.length();
    SubjectStack found{.stacks = times.size()};
    // In the order of the events, since that of the ids depends on threads.
    for (const RowSubject::Stretch& stretch : subject.stretches)
        if (stretch.stack != StackId::None &&
            (found.stack == StackId::None || times[stretch.stack] > times[found.stack]))
            found.stack = stretch.stack;
    return found;
}

std::array<BarChart, 2> distributions(const std::array<Side, 2>& sides, const RowSubject& subject) {
    Ns shortest = std::numeric_limits<Ns>::max();
    Ns longest = -1;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const KernelRef ref : subject.sides[side].kernels) {
            shortest = std::min(shortest, sides[side].data.at(&KernelTable::duration, ref));
            longest = std::max(longest, sides[side].data.at(&KernelTable::duration, ref));
        }
    }
    std::array<BarChart, 2> charts;
    if (longest < 0 || subject.unit.isEmpty())
        return charts;
    const DurationBins bins = durationBins(shortest, longest);
    for (std::size_t side = 0; side < 2; ++side) {
        const Dataset& data = sides[side].data;
        const RowSubject::OnSide& own = subject.sides[side];
        const Ns mean = own.mean.value_or(0);
        BarChart& chart = charts[side] = histogramChart(data, own.kernels, bins);
        chart.title = (side == 0 ? Text::tr("Baseline: %1") : Text::tr("Candidate: %1"))
                          .arg(Text::tr("%1 %2").arg(formatDuration(mean)).arg(subject.unit));
        chart.showsDurations = true;
        chart.series.clear();
        if (own.kernels.empty())
            continue;
        std::vector<Ns> times(bins.bins);
        for (const KernelRef ref : own.kernels)
            times[bins.binOf(data.at(&KernelTable::duration, ref))] += data.at(&KernelTable::duration, ref);
        const double scale = shareOf(mean, totalDuration(data, own.kernels));
        for (Ns& time : times)
            time = std::llround(static_cast<double>(time) * scale);
        chart.series = {{Text::tr("Time"), coreKindColour(data.coreKind(own.kernels.front())), std::move(times)}};
    }
    return charts;
}

} // namespace npulens
