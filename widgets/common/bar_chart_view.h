#pragma once

#include "core/result/chart.h"

#include <QWidget>

class QCustomPlot;
class QLabel;

namespace npulens {

/// Draws a BarChart with QCustomPlot, whose slow header stays out of every other file.
class BarChartView : public QWidget {
    Q_OBJECT

public:
    BarChartView();

    void setChart(BarChart chart);
    const BarChart& chart() const { return m_chart; }
    /// Beyond this it would only gain empty space.
    int usefulHeightAt(int width) const;
    void setSelectedBar(std::optional<std::size_t> bar);
    /// The widget that takes the mouse, and a point of a bar in it.
    QWidget* plot() const;
    QPoint centreOf(std::size_t bar) const;

Q_SIGNALS:
    void barClicked(std::size_t bar);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void draw();
    void drawAxes();
    void drawBars();
    void drawMark(std::size_t bar);
    std::optional<std::size_t> barAt(QPoint point) const;

    BarChart m_chart;
    std::optional<std::size_t> m_selected;
    QLabel* m_heading;
    QCustomPlot* m_plot;
};

} // namespace npulens
