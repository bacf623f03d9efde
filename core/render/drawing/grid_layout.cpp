#include "core/render/drawing/layout_parts.h"
#include "core/result/heat_colour.h"

namespace npulens {

namespace {

/// The colours of a grid. There are few, so that a report can draw all cells of one colour at once.
class GridScale {
public:
    static constexpr int shades = 32;

    explicit GridScale(const GridChart& chart) {
        for (const double value : chart.values) {
            if (std::isfinite(value)) {
                m_lowest = std::min(m_lowest, value);
                m_highest = std::max(m_highest, value);
            }
        }
        // Values that differ by a few per cent must not look like calm and alarm.
        m_highest = std::max(m_highest, m_lowest + std::abs(m_lowest) / 4);
        for (int shade = 0; shade < shades; ++shade)
            m_colours.push_back(heatColour(shade / (shades - 1.0)));
    }

    double valueAt(double fraction) const { return std::lerp(m_lowest, m_highest, fraction); }
    std::uint32_t shade(int index) const { return m_colours[index]; }
    std::uint32_t colourOf(double value) const {
        return shade(m_highest > m_lowest ? qRound((value - m_lowest) / (m_highest - m_lowest) * (shades - 1)) : 0);
    }

private:
    double m_lowest = std::numeric_limits<double>::max();
    double m_highest = std::numeric_limits<double>::lowest();
    std::vector<std::uint32_t> m_colours;
};

constexpr double scaleBarWidth = 12;

void addScaleBar(Drawing& drawing, const Canvas& canvas, const GridScale& scale, const QStringList& ends) {
    const QRectF bar(drawing.plot.right() + 2 * labelGap, drawing.plot.top(), scaleBarWidth, drawing.plot.height());
    const double step = bar.height() / GridScale::shades;
    for (int shade = 0; shade < GridScale::shades; ++shade)
        drawing.scale.emplace_back(QRectF(bar.left(), bar.bottom() - (shade + 1) * step, bar.width(), step),
                                   scale.shade(shade));
    const double x = bar.right() + labelGap;
    drawing.labels.push_back({{x, bar.bottom() - canvas.lineHeight / 2}, Drawing::Anchor::Start, ends.first()});
    drawing.labels.push_back({{x, bar.top() + canvas.lineHeight / 2}, Drawing::Anchor::Start, ends.last()});
}

void addColumnNames(Drawing& drawing, const Canvas& canvas, const GridChart& chart, const Bands& columns) {
    const double room = std::max(columns.pitch() - labelGap, 6 * canvas.lineHeight);
    const auto nameOf = [&](std::size_t column) {
        return canvas.fitted(chart.columns[static_cast<qsizetype>(column)], room);
    };
    double widest = 0;
    for (const std::size_t column : columns.named(labelGap))
        widest = std::max(widest, canvas.widthOf(nameOf(column)));
    for (const std::size_t column : columns.named(widest + labelGap))
        addBelow(drawing, canvas, 0, columns.middle(column), nameOf(column));
    addBelow(drawing, canvas, 1, drawing.plot.center().x(), canvas.fitted(chart.columnTitle, canvas.size.width() / 2));
}

} // namespace

Drawing layOutChart(const Picture& picture, const GridChart& chart, const Canvas& canvas) {
    const auto textOf = [&](double value) { return displayText(value, chart.kind, canvas.language); };
    const GridScale scale(chart);
    const QStringList ends{textOf(scale.valueAt(0)), textOf(scale.valueAt(1))};
    const double footer = (chart.columnTitle.isEmpty() ? 1.4 : 2.4) * canvas.lineHeight;
    const Bands rows = Bands::rows(chart.rows.size(), canvas, 1.3 * canvas.lineHeight, canvas.size.height() - footer);

    Drawing drawing;
    std::vector<std::pair<double, QString>> names;
    for (const std::size_t row : rows.named(canvas.lineHeight * 0.85))
        names.emplace_back(rows.middle(row), chart.rows[static_cast<qsizetype>(row)]);
    const double left = addNamesAtLeft(drawing, canvas, names);
    const double right = canvas.size.width() - scaleBarWidth - 4 * labelGap -
                         std::max(canvas.widthOf(ends.first()), canvas.widthOf(ends.last()));
    const auto width = static_cast<std::size_t>(chart.columns.size());
    const Bands columns(width, canvas.window.left(), canvas.window.width(),
                        {left, std::max(right - left, canvas.lineHeight), canvas.grain + 2, 7 * canvas.lineHeight});
    drawing.plot = {left, rows.start(), columns.length(), rows.length()};
    drawing.height = drawing.plot.bottom() + footer;
    drawing.smallestWindow = {columns.smallestShare(), rows.smallestShare()};

    constexpr auto none = std::numeric_limits<std::size_t>::max();
    const std::size_t items = itemCount(picture);
    const std::size_t across = columns.bins();
    std::vector<std::size_t> highest(rows.bins() * across, none);
    for (std::size_t row = rows.first(); row < rows.end(); ++row) {
        const std::size_t firstBin = rows.binOf(row) * across;
        for (std::size_t column = columns.first(); column < columns.end(); ++column) {
            const std::size_t item = row * width + column;
            std::size_t& kept = highest[firstBin + columns.binOf(column)];
            if (item < items && std::isfinite(chart.values[item]) &&
                (kept == none || chart.values[item] > chart.values[kept]))
                kept = item;
        }
    }

    const bool isReduced = rows.areBinned() || columns.areBinned();
    const QPointF gap = std::min(rows.pitch(), columns.pitch()) >= 8 ? QPointF(1, 1) : QPointF();
    for (std::size_t bin = 0; bin < highest.size(); ++bin) {
        const auto corner = [&](std::size_t further) {
            return QPointF(columns.edgeOfBin(bin % across + further), rows.edgeOfBin(bin / across + further));
        };
        const QRectF box = QRectF(corner(0), corner(1) - gap) & drawing.plot;
        if (highest[bin] == none || box.isEmpty())
            continue;
        const double value = chart.values[highest[bin]];
        drawing.marks.push_back({box, scale.colourOf(value), highest[bin], value, isReduced});
        if (columns.pitch() > 2 * canvas.lineHeight)
            labelLastMark(drawing, canvas, [&] { return textOf(value); });
    }

    addColumnNames(drawing, canvas, chart, columns);
    addScaleBar(drawing, canvas, scale, ends);
    addTopLine(drawing, canvas, chart.rowTitle,
               isReduced ? Text::tr("Each cell shows the highest of several") : Text());
    return drawing;
}

} // namespace npulens
