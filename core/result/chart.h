#pragma once

#include "core/query/filter.h"
#include "core/query/grouping.h"
#include "core/query/kernel_details.h"

namespace npulens {

/// Stacked bars. The window draws it with QCustomPlot and the report as SVG.
struct BarChart {
    struct Series {
        Text name;
        std::uint32_t colour = 0; ///< 0xRRGGBB
        std::vector<std::int64_t> values;
    };

    struct Bar {
        Text label;
        std::optional<Filter> filter; ///< Leads to the rows behind it.
        Text description;             ///< For the tooltip, where the label is too short.
        bool isMarked = false;        ///< As an outlier.
    };

    Text title;
    bool horizontal = true;
    bool showsDurations = true; ///< Otherwise counts.
    std::vector<Bar> bars;
    std::vector<Series> series;

    std::int64_t total(std::size_t bar) const;
    QString formatValue(std::int64_t value) const;
    /// Plain text, a line per series.
    QString tooltip(std::size_t bar, Language language) const;
    /// Round values that span zero and the longest bars, with their labels. A bar may be negative in all its parts.
    std::vector<std::pair<std::int64_t, QString>> ticks() const;
};

/// A bar for each of the first groups, split by the kind of core.
BarChart groupChart(const Dataset& data, const Text& title, std::span<const Group> groups, GroupKey key,
                    const Filter& filter, std::size_t mostBars);
/// `bins`, if given, must span the kernels.
BarChart histogramChart(const Dataset& data, KernelRefs kernels, std::optional<DurationBins> bins = {});

} // namespace npulens
