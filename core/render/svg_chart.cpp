#include "core/render/svg_chart.h"

#include "core/base/format.h"
#include "core/base/name_cutter.h"
#include "core/render/svg.h"

namespace npulens {
namespace {

constexpr double axisHeight = 22;
constexpr qsizetype longestTooltip = 2000;

using svg::number;

/// The plot area. Bars run along the value axis and stand side by side along the key axis. Across the page, lengths
/// are per cent of its width; the words beside it lie in the padding that the style gives.
struct Layout {
    bool horizontal;
    double top;
    double bottom;
    double longest;
    double barPitch;
    double lowest = 0;

    double value(std::int64_t amount) const {
        const double fraction = (static_cast<double>(amount) - lowest) / (longest - lowest);
        return horizontal ? fraction * 100 : bottom - fraction * (bottom - top);
    }
    double middleOf(std::size_t bar) const {
        return (horizontal ? top : 0) + (static_cast<double>(bar) + 0.5) * barPitch;
    }

    Html rectangle(double valueFrom, double valueTo, double keyFrom, double keyLength, const QString& fill) const {
        const char* ofValues = horizontal ? "%" : "";
        const char* ofKeys = horizontal ? "" : "%";
        return Html::element("rect", Html(),
                             {{horizontal ? "x" : "y", number(std::min(valueFrom, valueTo)) + ofValues},
                              {horizontal ? "width" : "height", number(std::abs(valueTo - valueFrom)) + ofValues},
                              {horizontal ? "y" : "x", number(keyFrom) + ofKeys},
                              {horizontal ? "height" : "width", number(keyLength) + ofKeys},
                              {"fill", fill}});
    }
};

/// The style anchors it by its class.
Html chartLabel(const char* cssClass, double percent, double y, const QString& text) {
    return Html::element("text", Html::text(text),
                         {{"class", cssClass}, {"x", number(percent) + '%'}, {"y", number(y)}});
}

Layout layOut(const BarChart& chart) {
    const auto bars = static_cast<double>(chart.bars.size());
    const auto longest = static_cast<double>(chart.ticks().back().first);
    constexpr double rowHeight = 26;
    if (chart.horizontal)
        return {true, 4, 4 + bars * rowHeight, longest, rowHeight, static_cast<double>(chart.ticks().front().first)};
    return {false, 8, 200, longest, 100 / bars};
}

Html grid(const BarChart& chart, const Layout& at) {
    const std::vector<std::pair<std::int64_t, QString>> ticks = chart.ticks();
    Html html;
    for (std::size_t index = 0; index < ticks.size(); ++index) {
        const auto& [value, text] = ticks[index];
        const double position = at.value(value);
        const QString across = number(position) + '%';
        html += Html::element("line", Html(),
                              {{"x1", at.horizontal ? across : "0"},
                               {"x2", at.horizontal ? across : "100%"},
                               {"y1", number(at.horizontal ? at.top : position)},
                               {"y2", number(at.horizontal ? at.bottom : position)}});
        // A narrow chart keeps every other one, and always the largest.
        const bool isSpare = ticks.size() > 4 && (ticks.size() - index) % 2 == 0;
        html += at.horizontal ? chartLabel(isSpare ? "below spare" : "below", position, at.bottom + 15, text)
                              : chartLabel("left", 0, position + 4, text);
    }
    return html;
}

Html bar(const BarChart& chart, const Layout& at, std::size_t index, const QString& label, Language language,
         const PathMask& mask) {
    Html html = Html::element("title", Html::text(elided(mask(chart.tooltip(index, language)), longestTooltip)));
    const double middle = at.middleOf(index);
    std::int64_t sum = 0;
    for (const BarChart::Series& series : chart.series) {
        if (series.values[index] != 0)
            html += at.rectangle(at.value(sum), at.value(sum + series.values[index]), middle - at.barPitch * 0.34,
                                 at.barPitch * 0.68, svg::colour(series.colour));
        sum += series.values[index];
    }
    const bool isMarked = chart.bars[index].isMarked;
    const QString name = (isMarked && at.horizontal ? "▶ " : "") + label;
    if (isMarked && !at.horizontal)
        html += chartLabel("below", middle, at.value(sum) - 1, "▼");
    constexpr std::size_t mostLabelsBelow = 6;
    const std::size_t stride = (chart.bars.size() - 1) / mostLabelsBelow + 1;
    if (at.horizontal)
        html += chartLabel("left", 0, middle + 4, name) +
                chartLabel("right", at.value(std::max<std::int64_t>(sum, 0)), middle + 4, chart.formatValue(sum));
    else if (index % stride == 0)
        html += chartLabel(chart.bars.size() > 3 && index / stride % 2 == 1 ? "below spare" : "below", middle,
                           at.bottom + 15, name);
    return Html::element("g", html);
}

} // namespace

Html svgChart(const BarChart& chart, Language language, const PathMask& mask, const Html& note) {
    if (chart.bars.empty())
        return note;
    const Layout layout = layOut(chart);
    Html drawing = grid(chart, layout);
    QStringList labels;
    for (const BarChart::Bar& each : chart.bars)
        labels << mask(each.label.in(language));
    labels = cutApart(labels, 26);
    for (qsizetype index = 0; index < labels.size(); ++index)
        drawing += bar(chart, layout, index, labels[index], language, mask);
    Html legend;
    for (const BarChart::Series& series : chart.series)
        legend += svg::swatch(series.colour, mask(series.name.in(language)));
    const QString title = mask(chart.title.in(language));
    const Html bars = Html::element(
        "svg", drawing, {{"height", number(layout.bottom + axisHeight)}, {"role", "img"}, {"aria-label", title}});
    return svg::figure(title, legend, Html::element("div", chart.horizontal ? "bars" : "columns", bars) + note);
}

} // namespace npulens
