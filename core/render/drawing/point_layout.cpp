#include "core/base/format.h"
#include "core/render/drawing/layout_parts.h"

#include <QRegularExpression>

namespace npulens {

namespace {

/// Between the values of an axis and places from 0 to 1.
class PointAxis {
public:
    explicit PointAxis(const PointChart::Axis& axis) : m_axis(axis) {}

    bool holds(double value) const { return std::isfinite(value) && (!m_axis.isLogarithmic || value > 0); }
    void include(double value) {
        m_low = std::min(m_low, straight(value));
        m_high = std::max(m_high, straight(value));
    }
    /// Adds a margin to what was included, and keeps the part from `from` that is `share` of it.
    void show(double from, double share) {
        if (!m_axis.isLogarithmic || m_low > m_high)
            include(m_axis.isLogarithmic ? 1 : 0);
        const double margin = m_high > m_low ? (m_high - m_low) * 0.07 : 0.5;
        const double whole = m_high - m_low + 2 * margin;
        m_low += from * whole - margin;
        m_high = m_low + share * whole;
    }
    double placeOf(double value) const { return (straight(value) - m_low) / (m_high - m_low); }

    /// Round values, about `most` at most, as places and labels.
    std::vector<std::pair<double, QString>> ticks(double most, Language language) const {
        static const QRegularExpression idleZeros(R"((?:\.0+|(\.\d*[1-9])0+)(?!\d))");
        std::vector<std::pair<double, QString>> all;
        for (const double value : roundValues(std::max(most, 2.0))) {
            const QString label = m_axis.kind == Column::Kind::Number
                                      ? QString::number(value, 'g', 7)
                                      : displayText(value, m_axis.kind, language).replace(idleZeros, "\\1");
            if (placeOf(value) >= 0 && placeOf(value) <= 1 && (all.empty() || all.back().second != label))
                all.emplace_back(placeOf(value), label);
        }
        return all;
    }

private:
    double straight(double value) const { return m_axis.isLogarithmic ? std::log10(value) : value; }

    std::vector<double> roundValues(double most) const {
        std::vector<double> values;
        if (const double decades = m_high - m_low; m_axis.isLogarithmic && decades >= 1) {
            const int step = qCeil(decades / most);
            for (int power = qFloor(m_low / step) * step; power <= m_high; power += step)
                for (const double digit : {1, 2, 5})
                    if (digit == 1 || decades * 3 <= most)
                        values.push_back(digit * std::pow(10, power));
            return values;
        }
        const double low = m_axis.isLogarithmic ? std::pow(10, m_low) : m_low;
        const double high = m_axis.isLogarithmic ? std::pow(10, m_high) : m_high;
        const double least = (high - low) / (m_axis.isLogarithmic ? most / 1.5 : most);
        const double magnitude = std::pow(10, std::floor(std::log10(least)));
        // Counts are shown whole, so a tick between two would bear the number of its neighbour.
        const double step = std::max(magnitude * (least <= 2 * magnitude   ? 2
                                                  : least <= 5 * magnitude ? 5
                                                                           : 10),
                                     m_axis.kind == Column::Kind::Count ? 1.0 : 0.0);
        for (int index = 0; index <= most; ++index)
            values.push_back((std::ceil(low / step) + index) * step);
        return values;
    }

    const PointChart::Axis& m_axis;
    double m_low = std::numeric_limits<double>::max();
    double m_high = std::numeric_limits<double>::lowest();
};

class PointLayout {
public:
    PointLayout(const Picture& picture, const PointChart& chart, const Canvas& canvas)
        : m_picture(picture), m_chart(chart), m_canvas(canvas), m_x(chart.x), m_y(chart.y) {}

    Drawing draw() {
        std::vector<std::size_t> items;
        for (std::size_t item = 0; item < m_chart.points.size(); ++item)
            if (include(m_chart.points[item].x, m_chart.points[item].y))
                items.push_back(item);
        for (const PointChart::Line& line : m_chart.lines)
            for (const auto& [x, y] : line.corners)
                include(x, y);
        const auto lacking = std::ssize(m_chart.points) - std::ssize(items);
        addAxes();
        addPoints(std::move(items));
        for (const PointChart::Line& line : m_chart.lines)
            addLine(line);
        addTopLine(m_drawing, m_canvas, m_chart.y.title,
                   lacking == 0 ? Text() : Text::tr("Points outside the axes: %1").arg(formatCount(lacking)));
        return std::move(m_drawing);
    }

private:
    bool holds(double x, double y) const { return m_x.holds(x) && m_y.holds(y); }
    bool include(double x, double y) {
        if (holds(x, y)) {
            m_x.include(x);
            m_y.include(y);
        }
        return holds(x, y);
    }
    QPointF placeOf(double x, double y) const {
        const QRectF& plot = m_drawing.plot;
        return plot.bottomLeft() + QPointF(m_x.placeOf(x) * plot.width(), -m_y.placeOf(y) * plot.height());
    }

    void addAxes() {
        const double line = m_canvas.lineHeight;
        m_x.show(m_canvas.window.left(), m_canvas.window.width());
        m_y.show(1 - m_canvas.window.bottom(), m_canvas.window.height());
        m_drawing.height = m_canvas.size.height();
        m_drawing.smallestWindow = {0.01, 0.01};
        m_drawing.marksAreRound = true;

        QRectF& plot = m_drawing.plot;
        plot.setTop(1.4 * line);
        plot.setBottom(m_drawing.height - 2.4 * line);
        auto names = m_y.ticks(plot.height() / (1.6 * line), m_canvas.language);
        for (auto& name : names)
            name.first = plot.bottom() - name.first * plot.height();
        plot.setLeft(addNamesAtLeft(m_drawing, m_canvas, names));
        plot.setRight(m_canvas.size.width() - 3 * labelGap);
        for (const auto& name : names)
            m_drawing.grid.emplace_back(plot.left(), name.first, plot.right(), name.first);
        for (const auto& [place, label] : m_x.ticks(plot.width() / (5.5 * line), m_canvas.language)) {
            const double x = plot.left() + place * plot.width();
            m_drawing.grid.emplace_back(x, plot.top(), x, plot.bottom());
            addBelow(m_drawing, m_canvas, 0, x, label);
        }
        addBelow(m_drawing, m_canvas, 1, plot.center().x(), m_canvas.fitted(m_chart.x.title, plot.width()));
    }

    /// The heaviest come first, so that the light ones lie on top. Of those at one place only the first is drawn.
    void addPoints(std::vector<std::size_t> items) {
        const auto weightOf = [this](std::size_t item) {
            const double weight = m_chart.points[item].weight;
            return std::isfinite(weight) ? std::max(weight, 0.0) : 0;
        };
        std::ranges::stable_sort(items, std::greater(), weightOf);
        const bool areAlike = items.empty() || weightOf(items.front()) == weightOf(items.back());
        const double largest = std::clamp(m_drawing.plot.height() / 16, 7.0, 14.0);
        std::map<std::pair<int, int>, std::size_t> markAt;
        for (const std::size_t item : items) {
            const PointChart::Point& point = m_chart.points[item];
            const QPointF centre = placeOf(point.x, point.y);
            if (!m_drawing.plot.contains(centre))
                continue;
            const QPoint spot = (centre / (2 * m_canvas.grain)).toPoint();
            if (const auto [known, isNew] = markAt.try_emplace({spot.x(), spot.y()}, m_drawing.marks.size()); !isNew) {
                m_drawing.marks[known->second].hidesOthers = true;
                continue;
            }
            const double radius =
                areAlike ? 4 : std::max(2.5, largest * std::sqrt(weightOf(item) / weightOf(items.front())));
            m_drawing.marks.push_back({QRectF(centre - QPointF(radius, radius), centre + QPointF(radius, radius)),
                                       colourOfSeries(m_picture, point.series), item, weightOf(item)});
        }
    }

    void addLine(const PointChart::Line& line) {
        std::optional<QPointF> last;
        for (const auto& [x, y] : line.corners) {
            if (!holds(x, y))
                continue;
            if (last)
                m_drawing.lines.emplace_back(*last, placeOf(x, y));
            last = placeOf(x, y);
        }
        if (!last || line.label.isEmpty())
            return;
        // At its end: above it or, if another name is there, below.
        const QString text = m_canvas.fitted(line.label, m_drawing.plot.width() * 0.7);
        const double height = m_canvas.lineHeight;
        const double width = m_canvas.widthOf(text);
        const double left = std::clamp(last->x(), m_drawing.plot.left() + width,
                                       std::max(m_drawing.plot.right(), m_drawing.plot.left() + width)) -
                            width;
        for (const double below : {-1.05, 0.05, 1.05}) {
            const QRectF box(left, last->y() + below * height, width, height);
            if (last->y() < m_drawing.plot.top() || box.bottom() > m_drawing.plot.bottom() ||
                std::ranges::any_of(m_lineNames, [&box](const QRectF& other) { return other.intersects(box); }))
                continue;
            m_lineNames.push_back(box.adjusted(0, 1, 0, -1));
            m_drawing.labels.push_back({{box.right(), box.center().y()}, Drawing::Anchor::End, text});
            return;
        }
    }

    const Picture& m_picture;
    const PointChart& m_chart;
    const Canvas& m_canvas;
    PointAxis m_x;
    PointAxis m_y;
    std::vector<QRectF> m_lineNames;
    Drawing m_drawing;
};

} // namespace

Drawing layOutChart(const Picture& picture, const PointChart& chart, const Canvas& canvas) {
    return PointLayout(picture, chart, canvas).draw();
}

} // namespace npulens
