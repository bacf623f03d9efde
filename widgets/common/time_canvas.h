#pragma once

#include "core/analyses/timeline/time_scale.h"
#include "widgets/state/session.h"

#include <QWidget>

namespace npulens {

/// What the timeline and the memory chart share: an overview strip and a ruler above their content, zoom and pan, and
/// a range that is dragged out. The stretch in view is the session's, so the two stay in step.
class TimeCanvas : public QWidget {
    Q_OBJECT

public:
    TimeCanvas(Session& session, int gutter);

    /// `home` is in view until the user moves.
    void setExtent(TimeRange extent, TimeRange home);
    TimeScale scale() const;
    void setView(TimeRange view);
    void fitAll() { setView(framed(m_extent)); }
    /// The dragged range or, without one, whatever else is selected.
    void fitSelection();
    const std::optional<TimeRange>& measured() const { return m_measured; }
    void setMeasured(std::optional<TimeRange> range);
    /// Below the ruler and beside the gutter.
    QRect contentRect() const;
    QRect rulerRect() const;
    int xOf(Ns time) const;
    Ns origin() const { return m_origin; }

Q_SIGNALS:
    void measuredChanged();

protected:
    virtual void paintContent(QPainter& painter) = 0;
    virtual void paintOverview(QPainter& painter, const TimeScale& scale, const QRect& area) = 0;
    /// Over the ruler and the content, and under the measured range.
    virtual void paintOverlay(QPainter& /*painter*/) {}
    virtual void click(QPoint point) = 0;
    virtual Text tooltipAt(QPoint point) const = 0;
    virtual std::optional<TimeRange> selectedSpan() const { return std::nullopt; }
    /// False if there is nothing to scroll.
    virtual bool scrollBy(int /*pixels*/) { return false; }

    Session& session() const { return m_session; }
    /// The strip is drawn once for each extent and size.
    void outdateOverview() { m_overview = {}; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Drag { None, Undecided, Measure, Pan, Overview };

    TimeScale overviewScale() const { return {framed(m_extent), scale().width}; }
    void paintStrip(QPainter& painter);
    void paintRuler(QPainter& painter);
    void paintRanges(QPainter& painter);
    void zoom(double factor, int x);

    Session& m_session;
    int m_gutter;
    Ns m_origin = 0;
    TimeRange m_extent;
    TimeRange m_home;
    std::optional<TimeRange> m_measured;
    QPixmap m_overview;
    Drag m_drag = Drag::None;
    QPoint m_dragPoint;
    Ns m_dragTime = 0;
};

/// The buttons that go with a canvas: fit all, fit the selection, and make the dragged range the filter.
QList<QWidget*> rangeButtons(Session& session, TimeCanvas* canvas);

} // namespace npulens
