#include "core/analyses/timeline/time_scale.h"
#include "core/render/drawing/layout_parts.h"

namespace npulens {

namespace {

class LaneLayout {
public:
    LaneLayout(const Picture& picture, const LaneChart& chart, const Canvas& canvas)
        : m_picture(picture), m_chart(chart), m_canvas(canvas),
          m_rows(Bands::rows(chart.lanes.size(), canvas, 1.3 * canvas.lineHeight, canvas.size.height() - footer())) {}

    Drawing draw() {
        addAxes();
        const bool hidesBoxes = addBoxes();
        const bool hidesArrows = addArrows();
        addTopLine(m_drawing, m_canvas, {},
                   Text::sentences({hidesBoxes ? Text::tr("Where boxes overlap, the longest is shown.") : Text(),
                                    hidesArrows ? Text::tr("There are too many arrows to draw.") : Text()}));
        return std::move(m_drawing);
    }

private:
    /// A stretch of a row, as wide as the canvas's grain, and the longest box that touches it.
    struct Spot {
        std::size_t box = 0;
        Ns length = -1;
        bool isShared = false;
    };

    double footer() const { return 1.4 * m_canvas.lineHeight; }
    double x(Ns time) const { return m_drawing.plot.left() + m_scale.x(time); }
    bool isNarrow(Ns length) const { return static_cast<double>(length) < m_narrowBelow; }

    void addAxes() {
        std::vector<std::pair<double, QString>> names;
        for (const std::size_t lane : m_rows.named(m_canvas.lineHeight * 0.85))
            names.emplace_back(m_rows.middle(lane), m_chart.lanes[lane].in(m_canvas.language));
        const double left = addNamesAtLeft(m_drawing, m_canvas, names);
        const QRectF plot(left, m_rows.start(), m_canvas.size.width() - left - 3 * labelGap, m_rows.length());

        TimeRange extent{0, TimeScale::shortestView};
        for (const LaneChart::Box& box : m_chart.boxes)
            extent = extent.united(box.time);
        const auto whole = static_cast<double>(extent.length());
        const Ns start = extent.start + std::llround(whole * m_canvas.window.left());
        m_scale = {{start, start + std::max<Ns>(1, std::llround(whole * m_canvas.window.width()))}, plot.width()};
        m_narrowBelow = 2 * m_canvas.grain * m_scale.nanosecondsPerPixel();

        m_drawing.plot = plot;
        m_drawing.height = plot.bottom() + footer();
        m_drawing.smallestWindow = {std::min(1.0, 1000 / whole), m_rows.smallestShare()};
        for (const Tick& tick : rulerTicks(m_scale, 0)) {
            m_drawing.grid.emplace_back(x(tick.time), plot.top(), x(tick.time), plot.bottom());
            addBelow(m_drawing, m_canvas, 0, x(tick.time), tick.label);
        }
    }

    /// False if it is out of view.
    bool addMark(std::size_t item, std::size_t bin, double left, double right, bool hidesOthers) {
        const LaneChart::Box& box = m_chart.boxes[item];
        const double margin = m_rows.pitch() >= 8 ? m_rows.pitch() * 0.12 : 0;
        const double gap = right - left >= 3 ? 1 : 0;
        const QRectF place = QRectF(QPointF(left, m_rows.edgeOfBin(bin) + margin),
                                    QPointF(right - gap, m_rows.edgeOfBin(bin + 1) - margin)) &
                             m_drawing.plot;
        if (!place.isEmpty())
            m_drawing.marks.push_back({place, colourOfSeries(m_picture, box.series), item,
                                       static_cast<double>(box.time.length()), hidesOthers});
        return !place.isEmpty();
    }

    /// Whether any box is hidden by a longer one.
    bool addBoxes() {
        const auto across = static_cast<std::size_t>(std::ceil(m_scale.width / m_canvas.grain));
        const double spotsPerTime = 1 / (m_scale.nanosecondsPerPixel() * m_canvas.grain);
        const auto spotAt = [&](Ns time) {
            const double spot = static_cast<double>(time - m_scale.view.start) * spotsPerTime;
            return spot <= 0 ? 0 : std::min(static_cast<std::size_t>(spot), across - 1);
        };
        std::vector<Spot> spots(m_rows.bins() * across);
        std::vector<std::size_t> wide;
        for (std::size_t item = 0; item < m_chart.boxes.size(); ++item) {
            const LaneChart::Box& box = m_chart.boxes[item];
            const Ns length = box.time.length();
            if (box.lane < m_rows.first() || box.lane >= m_rows.end() || length < 0 ||
                !m_scale.view.overlaps(box.time.start, box.time.end))
                continue;
            if (!m_rows.areBinned() && !isNarrow(length)) {
                wide.push_back(item);
                continue;
            }
            const std::size_t first = spotAt(box.time.start);
            const std::size_t count = std::max(spotAt(box.time.end), first + 1) - first;
            for (Spot& spot : std::span(spots).subspan(m_rows.binOf(box.lane) * across + first, count))
                spot = {length > spot.length ? item : spot.box, std::max(length, spot.length), spot.length >= 0};
        }

        // A box that lies inside another is drawn over it.
        std::ranges::stable_sort(wide, std::greater(),
                                 [this](std::size_t at) { return m_chart.boxes[at].time.length(); });
        for (const std::size_t item : wide) {
            const LaneChart::Box& box = m_chart.boxes[item];
            if (addMark(item, m_rows.binOf(box.lane), x(box.time.start), x(box.time.end), false))
                labelLastMark(m_drawing, m_canvas, [&box] { return box.label; });
        }
        for (std::size_t bin = 0; bin < m_rows.bins(); ++bin)
            addRuns(bin, std::span(spots).subspan(bin * across, across));
        return std::ranges::any_of(m_drawing.marks, &Drawing::Mark::hidesOthers);
    }

    /// Neighbouring spots become one mark if they are of one box, or of narrow boxes of one series.
    void addRuns(std::size_t bin, std::span<const Spot> spots) {
        const auto edge = [this](std::size_t at) {
            return m_drawing.plot.left() + static_cast<double>(at) * m_canvas.grain;
        };
        for (std::size_t at = 0; at < spots.size();) {
            const std::size_t first = at++;
            Spot run = spots[first];
            if (run.length < 0)
                continue;
            for (; at < spots.size() && spots[at].length >= 0; ++at) {
                const Spot& next = spots[at];
                if (next.box != run.box && !(isNarrow(run.length) && isNarrow(next.length) &&
                                             m_chart.boxes[next.box].series == m_chart.boxes[run.box].series))
                    break;
                run = {next.length > run.length ? next.box : run.box, std::max(next.length, run.length),
                       run.isShared || next.isShared || next.box != run.box};
            }
            addMark(run.box, bin, edge(first), edge(at), run.isShared);
        }
    }

    /// Whether they are left out, because they would cover the boxes.
    bool addArrows() {
        constexpr std::size_t mostArrows = 300;
        std::vector<QLineF> shafts;
        for (const LaneChart::Arrow& arrow : m_chart.arrows) {
            const QLineF shaft(x(arrow.from), m_rows.middle(arrow.fromLane), x(arrow.to), m_rows.middle(arrow.toLane));
            if (QRectF(shaft.p1(), shaft.p2()).normalized().adjusted(-1, -1, 1, 1).intersects(m_drawing.plot))
                shafts.push_back(shaft);
            if (shafts.size() > mostArrows)
                return true;
        }
        for (QLineF shaft : shafts) {
            // From edge to edge, so that it crosses no label.
            const double inset = shaft.dy() == 0 ? 0 : std::copysign(m_rows.pitch() * 0.25, shaft.dy());
            shaft.setPoints(shaft.p1() + QPointF(0, inset), shaft.p2() - QPointF(0, inset));
            m_drawing.lines.push_back(shaft);
            for (const double turn : {152, -152})
                m_drawing.lines.push_back(QLineF::fromPolar(5, shaft.angle() + turn).translated(shaft.p2()));
        }
        return false;
    }

    const Picture& m_picture;
    const LaneChart& m_chart;
    const Canvas& m_canvas;
    Bands m_rows;
    TimeScale m_scale;
    double m_narrowBelow = 0;
    Drawing m_drawing;
};

} // namespace

Drawing layOutChart(const Picture& picture, const LaneChart& chart, const Canvas& canvas) {
    return LaneLayout(picture, chart, canvas).draw();
}

} // namespace npulens
