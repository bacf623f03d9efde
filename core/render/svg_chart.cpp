#include "core/render/svg_chart.h"

#include "core/base/format.h"
#include "core/render/svg.h"

namespace npulens {
namespace {

constexpr double chartWidth = 540;
constexpr double axisHeight = 22;
constexpr qsizetype longestTooltip = 400;

using svg::label;
using svg::number;

/// The plot area. Bars run along the value axis and stand side by side along the key axis.
struct Layout {
    bool horizontal;
    double left;
    double top;
    double right;
    double bottom;
    double longest;
    double barPitch;
    double lowest = 0;

    double value(std::int64_t amount) const {
        const double fraction = (static_cast<double>(amount) - lowest) / (longest - lowest);
        return horizontal ? left + fraction * (right - left) : bottom - fraction * (bottom - top);
    }
    double middleOf(std::size_t bar) const {
        return (horizontal ? top : left) + (static_cast<double>(bar) + 0.5) * barPitch;
    }

    Html rectangle(double valueFrom, double valueTo, double keyFrom, double keyLength, const QString& fill) const {
        const QString start = number(std::min(valueFrom, valueTo));
        const QString length = number(std::abs(valueTo - valueFrom));
        return Html::element("rect", Html(),
                             {{horizontal ? "x" : "y", start},
                              {horizontal ? "width" : "height", length},
                              {horizontal ? "y" : "x", number(keyFrom)},
                              {horizontal ? "height" : "width", number(keyLength)},
                              {"fill", fill}});
    }
};

Layout layOut(const BarChart& chart) {
    const auto bars = static_cast<double>(chart.bars.size());
    const auto longest = static_cast<double>(chart.ticks().back().first);
    constexpr double rowHeight = 24;
    if (chart.horizontal)
        return {true,
                175,
                4,
                chartWidth - 66,
                4 + bars * rowHeight,
                longest,
                rowHeight,
                static_cast<double>(chart.ticks().front().first)};
    return {false, 60, 8, chartWidth - 30, 200, longest, (chartWidth - 90) / bars};
}

Html grid(const BarChart& chart, const Layout& at) {
    Html html;
    for (const auto& [value, text] : chart.ticks()) {
        const double position = at.value(value);
        html += at.rectangle(position - 0.5, position + 0.5, at.horizontal ? at.top : at.left,
                             at.horizontal ? at.bottom - at.top : at.right - at.left, "#8884");
        html += at.horizontal ? label(position, at.bottom + 15, "middle", text)
                              : label(at.left - 6, position + 4, "end", text);
    }
    return html;
}

Html bar(const BarChart& chart, const Layout& at, std::size_t index, Language language, const PathMask& mask) {
    Html html = Html::element("title", Html::text(elided(mask(chart.tooltip(index, language)), longestTooltip)));
    const double middle = at.middleOf(index);
    std::int64_t sum = 0;
    for (const BarChart::Series& series : chart.series) {
        if (series.values[index] != 0)
            html += at.rectangle(at.value(sum), at.value(sum + series.values[index]), middle - at.barPitch * 0.36,
                                 at.barPitch * 0.72, svg::colour(series.colour));
        sum += series.values[index];
    }
    const bool isMarked = chart.bars[index].isMarked;
    const QString name =
        (isMarked && at.horizontal ? "▶ " : "") + elided(mask(chart.bars[index].label.in(language)), 26);
    if (isMarked && !at.horizontal)
        html += label(middle, at.value(sum) - 1, "middle", "▼");
    constexpr std::size_t mostLabelsBelow = 6;
    if (at.horizontal)
        html += label(at.left - 6, middle + 4, "end", name) +
                label(at.value(std::max<std::int64_t>(sum, 0)) + 5, middle + 4, "start", chart.formatValue(sum));
    else if (index % ((chart.bars.size() - 1) / mostLabelsBelow + 1) == 0)
        html += label(middle, at.bottom + 15, "middle", name);
    return Html::element("g", html);
}

} // namespace

Html svgChart(const BarChart& chart, Language language, const PathMask& mask) {
    if (chart.bars.empty())
        return {};
    const Layout layout = layOut(chart);
    Html drawing = grid(chart, layout);
    for (std::size_t index = 0; index < chart.bars.size(); ++index)
        drawing += bar(chart, layout, index, language, mask);
    Html legend;
    for (const BarChart::Series& series : chart.series)
        legend += svg::swatch(series.colour, mask(series.name.in(language)));
    return svg::figure(mask(chart.title.in(language)), legend, drawing, chartWidth, layout.bottom + axisHeight);
}

} // namespace npulens
