#include "core/render/drawing/layout_parts.h"

#include <cmath>

namespace npulens {

namespace {

/// The part of a BoxChart's axis that is in view.
struct BoxAxis {
    Column::Kind kind;
    double low;
    double length;

    double placeOf(double value) const { return (value - low) / length; }

    /// Round values, `most` at most, as places and labels.
    std::vector<std::pair<double, QString>> ticks(double most, Language language) const {
        const double least = std::max(1.0, length / std::max(most, 2.0));
        const double magnitude = std::pow(10, std::floor(std::log10(least)));
        const double step = kind == Column::Kind::Memory ? std::exp2(std::ceil(std::log2(least)))
                                                         : magnitude * (least <= 2 * magnitude   ? 2
                                                                        : least <= 5 * magnitude ? 5
                                                                                                 : 10);
        std::vector<std::pair<double, QString>> all;
        for (int index = 0; index <= most; ++index)
            if (const double value = (std::ceil(low / step) + index) * step; value <= low + length)
                all.emplace_back(placeOf(value), displayText(value, kind, language).remove(".00"));
        return all;
    }
};

class BoxLayout {
public:
    BoxLayout(const Picture& picture, const BoxChart& chart, const Canvas& canvas)
        : m_picture(picture), m_chart(chart),
          m_canvas(canvas), m_x{chart.x.kind, canvas.window.left() * chart.x.end, canvas.window.width() * chart.x.end},
          m_y{chart.y.kind, (1 - canvas.window.bottom()) * chart.y.end, canvas.window.height() * chart.y.end} {}

    Drawing draw() {
        addAxes();
        addBoxes();
        for (const PointChart::Line& line : m_chart.lines)
            addLine(line);
        addTopLine(m_drawing, m_canvas, m_chart.y.title, m_chart.note);
        return std::move(m_drawing);
    }

private:
    bool hasRows() const { return !m_chart.rows.isEmpty(); }
    double x(double value) const { return m_drawing.plot.left() + m_x.placeOf(value) * m_drawing.plot.width(); }
    double y(double value) const {
        const double place = hasRows() ? 1 - value / static_cast<double>(m_chart.rows.size()) : m_y.placeOf(value);
        return m_drawing.plot.bottom() - place * m_drawing.plot.height();
    }

    void addAxes() {
        const double line = m_canvas.lineHeight;
        m_drawing.height = std::min(m_canvas.size.height(), hasRows() ? 22 * line : m_canvas.size.height());
        constexpr double finest = 0.002;
        m_drawing.smallestWindow = {finest, hasRows() ? 1 : finest};
        QRectF& plot = m_drawing.plot;
        plot.setTop(1.4 * line);
        plot.setBottom(m_drawing.height - (m_chart.x.title.isEmpty() ? 1.4 : 2.4) * line);

        std::vector<std::pair<double, QString>> names;
        const auto rowsPerName =
            static_cast<qsizetype>(line * static_cast<double>(m_chart.rows.size()) / plot.height()) + 1;
        for (qsizetype row = 0; row < m_chart.rows.size(); row += rowsPerName)
            names.emplace_back(y(static_cast<double>(row) + 0.5), m_chart.rows[row]);
        if (!hasRows())
            for (const auto& [place, label] : m_y.ticks(plot.height() / (1.4 * line), m_canvas.language))
                names.emplace_back(plot.bottom() - place * plot.height(), label);
        plot.setLeft(std::round(addNamesAtLeft(m_drawing, m_canvas, names)));
        plot.setRight(m_canvas.size.width() - 3 * labelGap);
        for (const auto& name : hasRows() ? std::span(names).first(0) : std::span(names))
            m_drawing.grid.emplace_back(plot.left(), name.first, plot.right(), name.first);
        for (const auto& [place, label] : m_x.ticks(plot.width() / (5.5 * line), m_canvas.language))
            addBelow(m_drawing, m_canvas, 0, plot.left() + place * plot.width(), label);
        addBelow(m_drawing, m_canvas, 1, plot.center().x(), m_canvas.fitted(m_chart.x.title, plot.width()));
    }

    /// Edges move to the nearest grain, so that each colour keeps its share of the area, and most boxes too small to
    /// see vanish. Along time, a brief box still gets one grain.
    QRectF placeOf(const BoxChart::Box& box) const {
        const auto snapped = [this](double place) { return std::round(place / m_canvas.grain) * m_canvas.grain; };
        const double left = snapped(x(box.left));
        const double right = std::max(snapped(x(box.right)), hasRows() ? left : left + m_canvas.grain);
        const double one = std::round(y(box.bottom));
        const double other = std::round(y(box.top));
        // Neighbours of one colour stay apart.
        constexpr double roomy = 5;
        const double gap = hasRows() && right - left >= roomy ? 1 : 0;
        return QRectF(left, std::min(one, other), right - left - gap, std::abs(one - other)) & m_drawing.plot;
    }

    void addBoxes() {
        for (const BoxChart::Box& box : m_chart.backdrop)
            if (const QRectF place = placeOf(box); !place.isEmpty())
                m_drawing.scale.emplace_back(place, colourOfSeries(m_picture, box.series));
        for (std::size_t item = 0; item < m_chart.boxes.size(); ++item)
            if (const QRectF place = placeOf(m_chart.boxes[item]); !place.isEmpty())
                m_drawing.marks.push_back({place, colourOfSeries(m_picture, m_chart.boxes[item].series), item,
                                           place.width() * place.height()});
    }

    void addLine(const PointChart::Line& line) {
        const QRectF plot = m_drawing.plot.adjusted(-1, -1, 1, 1);
        // Lines here run along the axes, so this clips them.
        const auto pointOf = [&](std::pair<double, double> corner) {
            return QPointF(std::clamp(x(corner.first), plot.left(), plot.right()),
                           std::clamp(y(corner.second), plot.top(), plot.bottom()));
        };
        for (std::size_t at = 1; at < line.corners.size(); ++at)
            m_drawing.lines.emplace_back(pointOf(line.corners[at - 1]), pointOf(line.corners[at]));
        if (line.label.isEmpty() || line.corners.empty())
            return;
        // Beside its end, on the side that has room.
        const QPointF end = pointOf(line.corners.back());
        const bool isAtLeft = end.x() < plot.center().x();
        m_drawing.labels.push_back({{end.x() + (isAtLeft ? labelGap : -labelGap),
                                     std::max(end.y() - m_canvas.lineHeight / 2, plot.top() + m_canvas.lineHeight / 3)},
                                    isAtLeft ? Drawing::Anchor::Start : Drawing::Anchor::End,
                                    m_canvas.fitted(line.label, plot.width() / 2)});
    }

    const Picture& m_picture;
    const BoxChart& m_chart;
    const Canvas& m_canvas;
    BoxAxis m_x;
    BoxAxis m_y;
    Drawing m_drawing;
};

} // namespace

Drawing layOutChart(const Picture& picture, const BoxChart& chart, const Canvas& canvas) {
    return BoxLayout(picture, chart, canvas).draw();
}

} // namespace npulens
