#include "widgets/common/time_canvas.h"

#include "core/analyses/timeline/common_clock.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/controls.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QApplication>
#include <QPainter>
#include <QPushButton>
#include <QToolTip>
#include <QWheelEvent>

#include <cmath>

namespace npulens {
namespace {

constexpr int stripHeight = 26;
constexpr int rulerHeight = 22;

QColor translucent(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace

TimeCanvas::TimeCanvas(Session& session, int gutter) : m_session(session), m_gutter(gutter) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    // With no context menu, since the right button pans.
    makeSavable(this);
    setMinimumSize(gutter + 100, 140);
    connect(&session.selection(), &Selection::timeViewChanged, this, qOverload<>(&QWidget::update));
}

void TimeCanvas::setExtent(TimeRange extent, TimeRange home) {
    const Ns origin = rulerOrigin(m_session.wholeData()->profile(), extent);
    if (std::exchange(m_origin, origin) != origin)
        setMeasured(std::nullopt);
    m_extent = extent;
    m_home = home;
    outdateOverview();
    update();
}

TimeScale TimeCanvas::scale() const {
    return {m_session.selection().timeView().value_or(framed(m_home)),
            static_cast<double>(std::max(1, width() - m_gutter))};
}

void TimeCanvas::setView(TimeRange view) {
    m_session.selection().setTimeView(keptNear(view, m_extent));
}

void TimeCanvas::fitSelection() {
    if (const auto span = m_measured ? m_measured : selectedSpan())
        setView(framed(*span));
}

void TimeCanvas::setMeasured(std::optional<TimeRange> range) {
    m_measured = range;
    update();
    Q_EMIT measuredChanged();
}

QRect TimeCanvas::contentRect() const {
    return rect().adjusted(m_gutter, stripHeight + rulerHeight, 0, 0);
}

QRect TimeCanvas::rulerRect() const {
    return {m_gutter, stripHeight, width() - m_gutter, rulerHeight};
}

int TimeCanvas::xOf(Ns time) const {
    // Far enough outside for a line's slope to look right, and near enough for an int.
    return m_gutter + static_cast<int>(std::clamp(scale().x(time), -1e6, 1e6));
}

void TimeCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(0, 0, width(), contentRect().top(), palette().window());
    painter.save();
    painter.setClipRect(rect().adjusted(0, contentRect().top(), 0, 0));
    paintContent(painter);
    painter.restore();
    paintStrip(painter);
    painter.setClipRect(m_gutter, stripHeight, width(), height());
    paintRuler(painter);
    paintOverlay(painter);
    paintRanges(painter);
}

void TimeCanvas::paintStrip(QPainter& painter) {
    const TimeScale whole = overviewScale();
    const QRect area(0, 0, static_cast<int>(whole.width), stripHeight - 2);
    if (m_overview.size() != area.size() * devicePixelRatio()) {
        m_overview = QPixmap(area.size() * devicePixelRatio());
        m_overview.setDevicePixelRatio(devicePixelRatio());
        m_overview.fill(palette().base().color());
        QPainter strip(&m_overview);
        paintOverview(strip, whole, area);
    }
    painter.drawPixmap(m_gutter, 1, m_overview);
    const auto xInStrip = [&](Ns time) {
        return m_gutter + static_cast<int>(std::clamp(whole.x(time), 0.0, whole.width - 3));
    };
    const TimeRange view = scale().view;
    painter.setPen(QPen(palette().highlight().color(), 2));
    painter.setBrush(translucent(palette().highlight().color(), 30));
    painter.drawRect(xInStrip(view.start), 1, std::max(2, xInStrip(view.end) - xInStrip(view.start)), area.height());
}

void TimeCanvas::paintRuler(QPainter& painter) {
    for (const Tick& tick : rulerTicks(scale(), m_origin)) {
        const int x = xOf(tick.time);
        painter.fillRect(x, stripHeight + 4, 1, rulerHeight - 4, palette().mid());
        painter.fillRect(x, contentRect().top(), 1, height(), translucent(palette().text().color(), 22));
        painter.setPen(palette().windowText().color());
        if (x + 4 + fontMetrics().horizontalAdvance(tick.label) <= width())
            painter.drawText(QRect(x + 4, stripHeight, 400, rulerHeight), Qt::AlignVCenter, tick.label);
    }
}

void TimeCanvas::paintRanges(QPainter& painter) {
    const QRect content = contentRect();
    const auto column = [&](int left, int right) {
        return QRect(left, content.top(), right - left, content.height()) & content;
    };
    if (const auto& time = m_session.filter().time) {
        const QColor veil = translucent(palette().window().color(), 150);
        painter.fillRect(column(-2'000'000, xOf(time->range.start)), veil);
        painter.fillRect(column(xOf(time->range.end), 2'000'000), veil);
    }
    if (!m_measured || !scale().view.overlaps(m_measured->start, m_measured->end))
        return;
    const int left = xOf(m_measured->start);
    const int right = xOf(m_measured->end);
    painter.fillRect(column(left, right + 1), translucent(palette().highlight().color(), 36));
    for (const int x : {left, right})
        painter.fillRect(column(x, x + 1), palette().highlight());
    const QString length = formatMoment(m_measured->length());
    QRect label(0, stripHeight + 2, fontMetrics().horizontalAdvance(length) + 12, rulerHeight - 2);
    label.moveLeft(std::max(
        content.left(), std::min(column(left, right + 1).center().x() - label.width() / 2, width() - label.width())));
    painter.fillRect(label, palette().highlight());
    painter.setPen(palette().highlightedText().color());
    painter.drawText(label, Qt::AlignCenter, length);
}

bool TimeCanvas::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        outdateOverview();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Text text = help->y() >= contentRect().top() ? tooltipAt(help->pos()) : Text();
    QToolTip::showText(help->globalPos(), text.isEmpty() ? QString() : plainTooltip(shown(text)), this,
                       QRect(help->pos(), QSize(2, 2)));
    return true;
}

void TimeCanvas::zoom(double factor, int x) {
    setView(scale().zoomed(factor, std::clamp(x - m_gutter, 0, contentRect().width())));
}

void TimeCanvas::wheelEvent(QWheelEvent* event) {
    const QPoint turn = event->angleDelta();
    const int x = event->position().toPoint().x();
    if (std::abs(turn.x()) > std::abs(turn.y()))
        setView(scale().panned(-turn.x()));
    else if ((x >= m_gutter && !event->modifiers().testFlag(Qt::ShiftModifier)) || !scrollBy(-turn.y() / 2))
        zoom(std::pow(0.7, turn.y() / 120.0), x);
}

void TimeCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_W || key == Qt::Key_S) {
        const QPoint pointer = mapFromGlobal(QCursor::pos());
        zoom(key == Qt::Key_W ? 0.8 : 1.25,
             underMouse() && contentRect().contains(pointer) ? pointer.x() : contentRect().center().x());
    } else if (key == Qt::Key_A || key == Qt::Key_D) {
        setView(scale().panned(scale().width * (key == Qt::Key_A ? -0.08 : 0.08)));
    } else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        scrollBy(contentRect().height() / (key == Qt::Key_PageUp ? -2 : 2));
    } else if (key == Qt::Key_F) {
        fitSelection();
    } else if (key == Qt::Key_M) {
        setMeasured(m_measured ? std::nullopt : std::optional(selectedSpan().value_or(scale().view)));
    } else if (key == Qt::Key_Home) {
        fitAll();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void TimeCanvas::mousePressEvent(QMouseEvent* event) {
    m_dragPoint = event->pos();
    m_dragTime = scale().timeAt(m_dragPoint.x() - m_gutter);
    m_drag = event->button() != Qt::LeftButton ? Drag::Pan
             : m_dragPoint.y() < stripHeight   ? Drag::Overview
                                               : Drag::Undecided;
    mouseMoveEvent(event);
}

void TimeCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPoint point = event->pos();
    if (m_drag == Drag::Undecided && m_dragPoint.x() >= m_gutter &&
        std::abs(point.x() - m_dragPoint.x()) >= QApplication::startDragDistance() / 2)
        m_drag = Drag::Measure;
    if (m_drag == Drag::Measure) {
        const Ns time = scale().timeAt(std::clamp(point.x(), m_gutter, width()) - m_gutter);
        setMeasured(TimeRange{std::min(time, m_dragTime), std::max(time, m_dragTime)});
    } else if (m_drag == Drag::Pan) {
        const QPoint moved = std::exchange(m_dragPoint, point) - point;
        setView(scale().panned(moved.x()));
        scrollBy(moved.y());
    } else if (m_drag == Drag::Overview) {
        const TimeRange view = scale().view;
        setView(view.shifted(overviewScale().timeAt(point.x() - m_gutter) - view.start - view.length() / 2));
    }
}

void TimeCanvas::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_drag, Drag::None) != Drag::Undecided)
        return;
    if (event->pos().x() >= m_gutter)
        setMeasured(std::nullopt);
    if (event->pos().y() >= contentRect().top())
        click(event->pos());
}

QList<QWidget*> rangeButtons(Session& session, TimeCanvas* canvas) {
    QPushButton* filter = makeButton("filterByRange", Text::tr("Filter by range"), [&session, canvas] {
        const TimeFilter time{*canvas->measured(), session.selection().clockShifts()};
        canvas->setMeasured(std::nullopt);
        session.setTimeFilter(time);
    });
    keepTranslated(filter, [filter] {
        filter->setToolTip(shown(Text::tr("Drag across the chart first. Every page then shows only that range.")));
    });
    filter->setEnabled(false);
    QObject::connect(canvas, &TimeCanvas::measuredChanged, filter,
                     [filter, canvas] { filter->setEnabled(canvas->measured() && canvas->measured()->length() > 0); });
    return {makeButton("fitAll", Text::tr("Fit all"), [canvas] { canvas->fitAll(); }),
            makeButton("fitSelection", Text::tr("Fit selection"), [canvas] { canvas->fitSelection(); }), filter};
}

} // namespace npulens
