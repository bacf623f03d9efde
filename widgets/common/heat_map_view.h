#pragma once

#include "core/result/heat_map.h"

#include <QWidget>

class QCPColorScale;
class QCustomPlot;
class QLabel;

namespace npulens {

/// Draws a HeatMap with QCustomPlot. The wheel zooms from hosts to ranks, and dragging pans.
class HeatMapView : public QWidget {
    Q_OBJECT

public:
    HeatMapView();

    /// The zoom stays while the axis does.
    void setMap(HeatMap map);
    const HeatMap& map() const { return m_map; }
    void setSelectedEntry(std::optional<std::size_t> entry);
    /// Close enough to tell ranks apart.
    void zoomTo(std::size_t entry);
    void zoomOut();

    /// The widget that takes the mouse, and the point of an entry in it.
    QWidget* plot() const;
    QPoint centreOf(std::size_t entry) const;
    /// What hovering there says.
    QString textAt(QPoint point) const;

Q_SIGNALS:
    void entryClicked(std::size_t entry);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Tiles;

    void setWindow(QPointF topLeft, double span);
    /// Chooses the nearest link in the direction of an arrow key.
    void selectNext(int key);
    void layOutTiles();
    void drawScale();
    const HeatMap::Tile* tileAt(QPoint point) const;

    HeatMap m_map;
    HeatMap::View m_view;
    std::optional<std::size_t> m_selected;
    QLabel* m_legend;
    QCustomPlot* m_plot;
    QCPColorScale* m_scale;
};

} // namespace npulens
