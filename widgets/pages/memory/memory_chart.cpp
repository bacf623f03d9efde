#include "widgets/pages/memory/memory_chart.h"

#include "core/base/format.h"
#include "core/model/device_use.h"
#include "core/query/grouping.h"
#include "widgets/common/levels_painter.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QKeyEvent>

#include <bit>

namespace npulens {
namespace {

struct Series {
    Levels ComponentMemory::*levels;
    Text name;
    std::uint32_t colour;
};

/// In the order of drawing. Active memory is mostly the same as allocated, which then covers it.
const std::array<Series, 3>& allSeries() {
    static const std::array<Series, 3> series{{{&ComponentMemory::reserved, Text::tr("Reserved"), 0x8A939C},
                                               {&ComponentMemory::active, Text::tr("Active"), 0xE69F00},
                                               {&ComponentMemory::allocated, Text::tr("Allocated"), 0x2A86C2}}};
    return series;
}

constexpr TimeRange allTime{0, Ns{1} << 62};

} // namespace

MemoryChart::MemoryChart(Session& session) : TimeCanvas(session, 84) {
    keepTranslated(this, [this] { setAccessibleName(shown(Text::tr("Memory"))); });
}

void MemoryChart::setMemory(const Rank* rank, const ComponentMemory* component) {
    const bool isSameRank = std::exchange(m_rank, rank) == rank && m_data == session().wholeData();
    m_data = session().wholeData();
    m_component = component;
    const TimeRange before = std::exchange(m_scope, allTime);
    m_peak.reset();
    if (rank == nullptr)
        return;
    const Filter& filter = session().filter();
    m_shift =
        session().selection().clockShifts().contains(rank->id) ? session().selection().clockShifts().at(rank->id) : 0;
    m_scope = filter.time ? filter.time->on(rank->id) : rank->spanOfSteps(filter.steps).value_or(allTime);
    if (!isSameRank || before != m_scope)
        m_moment.reset();
    m_steps = rank->activity ? rank->activity->steps : std::vector<StepWindow>();
    if (m_steps.empty() && rank->startTimesUsable && rank->kernelsHaveSteps())
        m_steps = deviceUse(rank->kernels).begin()->second.steps;
    if (component == nullptr)
        return;

    std::optional<TimeRange> extent;
    std::int64_t highest = 1 << 20;
    for (const Series& series : allSeries()) {
        if (const Levels& levels = component->*series.levels; !levels.isEmpty()) {
            const TimeRange own{levels.samples().front().time, levels.samples().back().time};
            extent = own.united(extent.value_or(own));
            highest = std::max(highest, levels.peak()->value);
        }
    }
    for (const StepWindow& step : m_steps)
        extent = extent->united({step.start, step.end});
    m_gridStep = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(highest / 6)));
    m_top = highest + highest / 10;
    m_peak = mainLevels().peak(m_scope.start, m_scope.end);
    setExtent(extent->shifted(m_shift), (m_scope == allTime ? *extent : m_scope).shifted(m_shift));
}

Ns MemoryChart::moment() const {
    return m_moment.value_or(m_peak ? m_peak->time : m_scope.end - 1);
}

std::optional<TimeRange> MemoryChart::selectedSpan() const {
    const Ns reach = scale().view.length() / 20;
    return TimeRange{moment() - reach, moment() + reach}.shifted(m_shift);
}

Text MemoryChart::describe(Ns time) const {
    std::vector<Text> parts;
    for (const Series& series : allSeries())
        if (const auto level = m_component != nullptr ? (m_component->*series.levels).at(time) : std::nullopt)
            parts.insert(parts.begin(), Text::tr("%1 %2").arg(series.name).arg(formatMemory(*level)));
    return parts.empty() ? Text()
                         : Text::tr("At %1: %2").arg(formatMoment(time + m_shift - origin())).arg(Text::list(parts));
}

std::vector<std::pair<Text, std::uint32_t>> MemoryChart::legend() const {
    std::vector<std::pair<Text, std::uint32_t>> entries;
    for (const Series& series : allSeries())
        if (m_component != nullptr && !(m_component->*series.levels).isEmpty())
            entries.emplace(entries.begin(), series.name, series.colour);
    return entries;
}

void MemoryChart::paintContent(QPainter& painter) {
    painter.fillRect(rect(), palette().base());
    if (m_component == nullptr)
        return;
    const QRect plot = contentRect().adjusted(0, 4, 0, -10);
    for (const Series& series : allSeries()) {
        const QColor colour(series.colour);
        paintLevels(painter, m_component->*series.levels, {scale().view.shifted(-m_shift), scale().width}, plot, m_top,
                    colour,
                    mixed(palette().base().color(), colour, series.levels == &ComponentMemory::reserved ? 0.12 : 0.25));
    }
    paintAxis(painter, plot);
    painter.setClipRect(contentRect());
    paintMarks(painter, plot);
}

void MemoryChart::paintAxis(QPainter& painter, const QRect& plot) {
    QColor faint = palette().text().color();
    faint.setAlpha(30);
    painter.setPen(palette().text().color());
    for (std::int64_t level = 0; level < m_top - m_gridStep / 5; level += m_gridStep) {
        const int y = plot.bottom() - qRound(shareOf(level, m_top) * (plot.height() - 2));
        painter.fillRect(plot.left(), y, plot.width(), 1, faint);
        painter.drawText(QRect(0, y - 10, plot.left() - 6, 20), Qt::AlignRight | Qt::AlignVCenter,
                         level == 0 ? "0" : formatMemory(level));
    }
}

void MemoryChart::paintMarks(QPainter& painter, const QRect& plot) {
    const QColor ink = palette().text().color();
    int free = std::numeric_limits<int>::min();
    for (const StepWindow& step : m_steps) {
        const int x = xOf(step.start + m_shift);
        if (x < free || x > width() || xOf(step.end + m_shift) < plot.left())
            continue;
        const QString label = shown(Text::tr("Step %1").arg(step.step));
        painter.setPen(QPen(mixed(palette().base().color(), ink, 0.5), 1, Qt::DashLine));
        for (const int edge : {x, &step == &m_steps.back() ? xOf(step.end + m_shift) : x})
            painter.drawLine(edge, plot.top(), edge, plot.bottom());
        painter.setPen(ink);
        painter.drawText(std::max(x, plot.left()) + 4, plot.bottom() - 5, label);
        free = std::max(x, plot.left()) + fontMetrics().horizontalAdvance(label) + 12;
    }
    painter.fillRect(xOf(moment() + m_shift), plot.top(), 1, plot.height(), ink);
    if (!m_peak)
        return;
    const QPoint top(xOf(m_peak->time + m_shift),
                     plot.bottom() - qRound(shareOf(m_peak->value, m_top) * (plot.height() - 2)));
    const QString label = shown(Text::tr("Peak %1").arg(formatMemory(m_peak->value)));
    const int length = fontMetrics().horizontalAdvance(label);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(ink);
    painter.setBrush(ink);
    painter.drawPolygon(QPolygon({top, top + QPoint(-4, -8), top + QPoint(4, -8)}));
    if (top.x() <= width())
        painter.drawText(top + QPoint(top.x() + length + 12 < width() ? 8 : -8 - length, -5), label);
}

void MemoryChart::paintOverview(QPainter& painter, const TimeScale& scale, const QRect& area) {
    const QColor colour(allSeries().back().colour);
    if (m_component != nullptr)
        paintLevels(painter, mainLevels(), {scale.view.shifted(-m_shift), scale.width}, area, m_top, colour,
                    mixed(palette().base().color(), colour, 0.4));
}

void MemoryChart::setMoment(Ns time) {
    m_moment = time;
    update();
    Q_EMIT momentChanged();
}

void MemoryChart::click(QPoint point) {
    const int x = point.x() - contentRect().left();
    // The highest moment under the pixel, which is the one that is drawn.
    if (x >= 0 && m_component != nullptr)
        setMoment(mainLevels()
                      .peak(scale().timeAt(x) - m_shift, scale().timeAt(x + 1) - m_shift)
                      .value_or(Levels::Sample{scale().timeAt(x) - m_shift})
                      .time);
}

Text MemoryChart::tooltipAt(QPoint point) const {
    return describe(scale().timeAt(point.x() - contentRect().left()) - m_shift);
}

void MemoryChart::keyPressEvent(QKeyEvent* event) {
    if (m_component == nullptr || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        TimeCanvas::keyPressEvent(event);
        return;
    }
    const std::vector<Levels::Sample>& samples = mainLevels().samples();
    const bool forward = event->key() == Qt::Key_Right;
    const auto next = std::ranges::lower_bound(samples, moment() + (forward ? 1 : 0), {}, &Levels::Sample::time);
    if (next != (forward ? samples.end() : samples.begin()))
        setMoment((forward ? next : std::prev(next))->time);
}

Restore MemoryChart::snapshot() {
    return [this, moment = m_moment] {
        if (std::exchange(m_moment, moment) != moment && m_rank != nullptr) {
            update();
            Q_EMIT momentChanged();
        }
    };
}

} // namespace npulens
