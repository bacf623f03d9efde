#include "core/result/chart.h"

#include "core/base/format.h"
#include "core/query/kernel_details.h"

#include <algorithm>

namespace npulens {
namespace {

std::vector<BarChart::Series> seriesPerCoreKind(std::size_t bars) {
    std::vector<BarChart::Series> series;
    for (std::size_t index = 0; index < coreKindCount; ++index) {
        const auto kind = static_cast<CoreKind>(index);
        series.push_back({coreKindName(kind), coreKindColour(kind), std::vector<std::int64_t>(bars)});
    }
    return series;
}

void dropEmptySeries(BarChart& chart) {
    std::erase_if(chart.series, [](const BarChart::Series& series) {
        return std::ranges::all_of(series.values, [](std::int64_t value) { return value == 0; });
    });
}

} // namespace

std::int64_t BarChart::total(std::size_t bar) const {
    std::int64_t sum = 0;
    for (const Series& part : series)
        sum += part.values[bar];
    return sum;
}

QString BarChart::formatValue(std::int64_t value) const {
    return showsDurations ? formatDuration(value) : formatCount(value);
}

QString BarChart::tooltip(std::size_t bar, Language language) const {
    std::vector<Text> lines{bars[bar].description.isEmpty() ? bars[bar].label : bars[bar].description};
    for (const Series& part : series)
        if (part.values[bar] != 0)
            lines.push_back(Text::tr("%1: %2").arg(part.name).arg(formatValue(part.values[bar])));
    return Text::lines(lines).in(language);
}

std::vector<std::pair<std::int64_t, QString>> BarChart::ticks() const {
    constexpr std::int64_t mostIntervals = 4;
    std::int64_t lowest = 0;
    std::int64_t highest = 1;
    for (std::size_t bar = 0; bar < bars.size(); ++bar) {
        lowest = std::min(lowest, total(bar));
        highest = std::max(highest, total(bar));
    }
    const std::int64_t longest = highest - lowest;
    std::int64_t magnitude = 1;
    while (magnitude * 5 < (longest - 1) / mostIntervals + 1)
        magnitude *= 10;
    std::int64_t step = magnitude * 5;
    for (const std::int64_t factor : {2, 1})
        if (magnitude * factor * mostIntervals >= longest)
            step = magnitude * factor;

    std::vector<std::pair<std::int64_t, QString>> result;
    for (std::int64_t value = (lowest - step + 1) / step * step; value < highest + step; value += step)
        result.emplace_back(value, value == 0 ? "0" : formatValue(value).replace(".00 ", " ").replace(".50 ", ".5 "));
    return result;
}

BarChart groupChart(const Dataset& data, const Text& title, std::span<const Group> groups, GroupKey key,
                    const Filter& filter, std::size_t mostBars) {
    groups = groups.first(std::min(groups.size(), mostBars));
    BarChart chart{.title = title, .series = seriesPerCoreKind(groups.size())};
    for (const Group& group : groups) {
        StringId core = data.at(&KernelTable::core, group.first());
        CoreKind kind = data.coreKind(group.first());
        for (const KernelRef ref : group.kernels) {
            if (std::exchange(core, data.at(&KernelTable::core, ref)) != data.at(&KernelTable::core, ref))
                kind = data.coreKind(ref);
            chart.series[static_cast<std::size_t>(kind)].values[chart.bars.size()] +=
                data.at(&KernelTable::duration, ref);
        }
        const Text label = keyLabel(data, key, group.first());
        chart.bars.push_back(
            {label, filter.narrowed(data, key, group.first()), Text::list({label, callCount(group.statistics.count)})});
    }
    dropEmptySeries(chart);
    return chart;
}

BarChart histogramChart(const Dataset& data, KernelRefs kernels, std::optional<DurationBins> bins) {
    const DurationBins histogram = bins ? *bins : durationBins(data, kernels);
    BarChart chart{.title = Text::tr("Calls by duration"),
                   .horizontal = false,
                   .showsDurations = false,
                   .series = seriesPerCoreKind(histogram.bins)};
    for (const KernelRef ref : kernels)
        ++chart.series[static_cast<std::size_t>(data.coreKind(ref))]
              .values[histogram.binOf(data.at(&KernelTable::duration, ref))];
    for (std::size_t bin = 0; bin < histogram.bins; ++bin) {
        const Ns from = histogram.start + static_cast<Ns>(bin) * histogram.binWidth;
        chart.bars.push_back(
            {Text::literal(formatDuration(from)), std::nullopt,
             Text::literal(formatDuration(from) + " – " + formatDuration(from + histogram.binWidth - 1))});
    }
    dropEmptySeries(chart);
    return chart;
}

} // namespace npulens
