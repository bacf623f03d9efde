#include "core/render/drawing/drawing.h"

#include "core/base/format.h"
#include "core/render/drawing/layout_parts.h"

namespace npulens {

namespace {

Text seriesName(const Picture& picture, std::size_t series) {
    return series < picture.series.size() ? picture.series[series].name : Text();
}

Text namedValue(const Text& name, const QString& value) {
    return name.isEmpty() ? Text::literal(value) : Text::tr("%1: %2").arg(name).arg(value);
}

Text describeItem(const Picture& picture, const PointChart& chart, std::size_t item) {
    const PointChart::Point& point = chart.points[item];
    if (!point.description.isEmpty())
        return point.description;
    return Text::lines({seriesName(picture, point.series),
                        namedValue(chart.x.title, displayText(point.x, chart.x.kind, Language::English)),
                        namedValue(chart.y.title, displayText(point.y, chart.y.kind, Language::English))});
}

Text describeItem(const Picture& picture, const LaneChart& chart, std::size_t item) {
    const LaneChart::Box& box = chart.boxes[item];
    if (!box.description.isEmpty())
        return box.description;
    return Text::list({chart.lanes[box.lane], seriesName(picture, box.series), Text::literal(box.label),
                       Text::literal(formatDuration(box.time.length()))});
}

Text describeItem(const Picture& /*picture*/, const GridChart& chart, std::size_t item) {
    const auto [row, column] = std::div(static_cast<qsizetype>(item), chart.columns.size());
    if (chart.describe)
        return chart.describe(row, column);
    return Text::list({namedValue(chart.rowTitle, chart.rows[row]),
                       namedValue(chart.columnTitle, chart.columns[column]),
                       Text::literal(displayText(chart.values[item], chart.kind, Language::English))});
}

Text describeItem(const Picture& picture, const BoxChart& chart, std::size_t item) {
    return chart.describe ? chart.describe(item) : seriesName(picture, chart.boxes[item].series);
}

} // namespace

QString Canvas::fitted(const QString& text, double room) const {
    constexpr qsizetype longest = 200;
    const QString whole = elided(mask(text).simplified(), longest);
    QString kept = whole;
    for (qsizetype length = whole.size(); length > 2 && widthOf(kept) > room; kept = elided(whole, length))
        length -= std::max<qsizetype>(1, length / 16);
    return kept;
}

std::size_t itemCount(const Picture& picture) {
    if (const auto* points = std::get_if<PointChart>(&picture.chart))
        return points->points.size();
    if (const auto* lanes = std::get_if<LaneChart>(&picture.chart))
        return lanes->lanes.empty() ? 0 : lanes->boxes.size();
    if (const auto* boxes = std::get_if<BoxChart>(&picture.chart))
        return boxes->boxes.size();
    const auto& grid = std::get<GridChart>(picture.chart);
    return std::min(grid.values.size(), static_cast<std::size_t>(grid.rows.size() * grid.columns.size()));
}

bool isBlank(const Picture& picture) {
    const auto* grid = std::get_if<GridChart>(&picture.chart);
    return itemCount(picture) == 0 ||
           (grid != nullptr && std::ranges::none_of(grid->values, [](double value) { return std::isfinite(value); }));
}

bool wantsWholeWidth(const Picture& picture) {
    const auto* grid = std::get_if<GridChart>(&picture.chart);
    return grid != nullptr ? grid->columns.size() > 16 : !std::holds_alternative<PointChart>(picture.chart);
}

std::optional<double> usefulHeight(const Picture& picture, double lineHeight) {
    // The lines above and below the rows hold titles and the axis.
    const auto ofRows = [lineHeight](auto rows, double otherLines) {
        return (static_cast<double>(rows) * linesOfTallestRow + otherLines) * lineHeight;
    };
    if (const auto* lanes = std::get_if<LaneChart>(&picture.chart))
        return ofRows(lanes->lanes.size(), 3);
    if (const auto* grid = std::get_if<GridChart>(&picture.chart))
        return ofRows(grid->rows.size(), 4);
    return std::nullopt;
}

Drawing layOut(const Picture& picture, const Canvas& canvas) {
    const double leastSide = 4 * canvas.lineHeight;
    if (isBlank(picture) || canvas.size.height() < leastSide || canvas.size.width() < 3 * leastSide)
        return {};
    return std::visit([&](const auto& chart) { return layOutChart(picture, chart, canvas); }, picture.chart);
}

Text describeMark(const Picture& picture, const Drawing::Mark& mark) {
    return Text::lines(
        {std::visit([&](const auto& chart) { return describeItem(picture, chart, mark.item); }, picture.chart),
         mark.hidesOthers ? Text::tr("The largest of several items here.") : Text()});
}

std::optional<Lead> leadOfItem(const Picture& picture, std::size_t item) {
    if (const auto* points = std::get_if<PointChart>(&picture.chart))
        return points->points[item].lead;
    if (const auto* lanes = std::get_if<LaneChart>(&picture.chart))
        return lanes->boxes[item].lead;
    if (std::holds_alternative<BoxChart>(picture.chart))
        return std::nullopt;
    const auto& grid = std::get<GridChart>(picture.chart);
    const auto columns = static_cast<std::size_t>(grid.columns.size());
    return grid.leadOf ? grid.leadOf(item / columns, item % columns) : std::nullopt;
}

} // namespace npulens
