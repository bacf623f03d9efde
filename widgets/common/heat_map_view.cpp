#include "widgets/common/heat_map_view.h"

#include "core/render/html.h"
#include "widgets/common/chart_export.h"
#include "widgets/state/ui_language.h"

#include <QLabel>
#include <QToolTip>
#include <qcustomplot.h>

namespace npulens {
namespace {

constexpr int smallestTile = 3;
constexpr int mostBins = 128;

bool holds(HeatMap::Bin bin, double place) {
    return place >= bin.first && place < bin.end;
}

} // namespace

/// Most of a matrix is empty and its bins differ in size, neither of which QCPColorMap has a way to say.
class HeatMapView::Tiles : public QCPLayerable {
public:
    explicit Tiles(HeatMapView& view) : QCPLayerable(view.m_plot, "main"), m_owner(view) {}

protected:
    QRect clipRect() const override { return parentPlot()->axisRect()->rect().adjusted(-8, -8, 8, 8); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    void draw(QCPPainter* painter) override {
        const QRectF area = parentPlot()->axisRect()->rect();
        painter->setFont(m_owner.font());
        for (const HeatMap::Bin bin : m_owner.m_view.bins) {
            if (m_owner.m_map.isUnrecorded(bin)) {
                const QRectF row = boxOf({bin, {0, m_owner.m_view.bins.back().end}}) & area;
                painter->fillRect(row, QColor(HeatMap::unrecordedColour));
                painter->fillRect(row, QBrush(Qt::white, Qt::BDiagPattern));
            }
        }
        for (const HeatMap::Tile& tile : m_owner.m_view.tiles) {
            const QRectF box = boxOf(tile);
            const double gap = box.width() > 10 && box.height() > 10 ? 1 : 0;
            const QColor colour(m_owner.m_map.colour(tile.worst));
            if (!box.intersects(area))
                continue;
            painter->fillRect(box.adjusted(gap, gap, -gap, -gap) & area, colour);
            QString value = box.width() > 30 && box.height() > 16 ? m_owner.m_map.valueText(tile.worst) : QString();
            // In a tall cell the unit goes below the number, so that long values show as well as short ones.
            if (box.height() > 2 * painter->fontMetrics().height() + 4)
                value.replace(' ', '\n');
            if (painter->fontMetrics().size(0, value).width() + 4 < box.width() && area.contains(box.center())) {
                painter->setPen(qGray(colour.rgb()) > 140 ? Qt::black : Qt::white);
                painter->drawText(box, Qt::AlignCenter, value);
            }
        }
        for (const HeatMap::Tile& tile : m_owner.m_view.tiles)
            if (area.contains(boxOf(tile).center()))
                drawMarks(*painter, tile);
    }

private:
    QRectF boxOf(const HeatMap::Tile& tile) const {
        const auto pixel = [this](int target, int source) {
            return QPointF(parentPlot()->xAxis->coordToPixel(target), parentPlot()->yAxis->coordToPixel(source));
        };
        return {pixel(tile.target.first, tile.source.first), pixel(tile.target.end, tile.source.end)};
    }

    void drawMarks(QCPPainter& painter, const HeatMap::Tile& tile) const {
        const QRectF box = boxOf(tile);
        painter.setBrush(Qt::NoBrush);
        if (tile.holdsSlowLink) {
            if (box.width() < 8)
                painter.fillRect(QRectF(box.center() - QPointF(4, 4), QSizeF(8, 8)),
                                 QColor(m_owner.m_map.colour(tile.worst)));
            painter.setAntialiasing(true);
            painter.setPen(QPen(m_owner.palette().text().color(), 2));
            painter.drawEllipse(box.center(), std::max(10.0, box.width() * 0.62), std::max(10.0, box.height() * 0.62));
            painter.setAntialiasing(false);
        }
        if (const auto* entry = m_owner.m_selected ? &m_owner.m_map.matrix().entries[*m_owner.m_selected] : nullptr;
            entry != nullptr && holds(tile.source, entry->source) && holds(tile.target, entry->target)) {
            painter.setPen(QPen(m_owner.palette().highlight().color(), 2));
            const double margin = std::max(1.0, 6 - box.width() / 2);
            painter.drawRect(box.adjusted(-margin, -margin, margin, margin));
        }
    }

    HeatMapView& m_owner;
};

HeatMapView::HeatMapView() : m_legend(new QLabel), m_plot(new QCustomPlot), m_scale(new QCPColorScale(m_plot)) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setFocusPolicy(Qt::StrongFocus);
    m_plot->setFocusPolicy(Qt::NoFocus);
    makeSavable(this);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    m_plot->setAttribute(Qt::WA_NoMousePropagation, false);
    m_legend->setTextFormat(Qt::RichText);
    m_legend->setWordWrap(true);
    m_plot->setMinimumSize(260, 200);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->axisRect()->setRangeZoomFactor(0.7);
    m_plot->yAxis->setRangeReversed(true);
    m_plot->plotLayout()->addElement(0, 1, m_scale);
    m_scale->setRangeDrag(false);
    m_scale->setRangeZoom(false);
    m_scale->setBarWidth(12);
    auto* margins = new QCPMarginGroup(m_plot);
    m_plot->axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    m_scale->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
    new Tiles(*this);
    m_plot->installEventFilter(this);
    connect(m_plot, &QCustomPlot::beforeReplot, this, &HeatMapView::layOutTiles);
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, [this](const QMouseEvent* event) {
        const HeatMap::Tile* tile = tileAt(event->pos());
        if (tile != nullptr && m_view.bins.size() < m_map.matrix().axis.size())
            zoomTo(tile->worst);
        else
            zoomOut();
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 6, 4, 2);
    layout->setSpacing(0);
    layout->addWidget(m_legend);
    layout->addWidget(m_plot, 1);
}

QWidget* HeatMapView::plot() const {
    return m_plot;
}

void HeatMapView::setMap(HeatMap map) {
    const bool sameAxis = std::ranges::equal(map.matrix().axis, m_map.matrix().axis, {}, &LinkMatrix::Place::end,
                                             &LinkMatrix::Place::end);
    m_map = std::move(map);
    m_view = {};
    m_selected.reset();
    Html legend;
    for (const HeatMap::Swatch& swatch : m_map.legend())
        legend +=
            Html::element("nobr", Html::element("font", Html::text("■"), {{"color", QColor(swatch.colour).name()}}) +
                                      Html::text(' ' + shown(swatch.label))) +
            Html::markup(" &nbsp; ");
    for (const Text& hint :
         {Text::tr("Blank: no traffic"), Text::tr("Ring: a slow link"), Text::tr("Scroll or double-click to zoom")})
        legend += Html::element("nobr", Html::text(shown(hint))) + Html::markup(" &nbsp; ");
    m_legend->setText(legend.toString());
    setAccessibleName(shown(linkMetricTitle(m_map.metric())));
    drawScale();
    if (!sameAxis)
        zoomOut();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void HeatMapView::drawScale() {
    constexpr int stops = 12;
    const double end = m_map.scaleEnd();
    QCPColorGradient gradient;
    for (int stop = 0; stop <= stops; ++stop)
        gradient.setColorStopAt(static_cast<double>(stop) / stops,
                                m_map.scaleColour(static_cast<double>(stop) / stops));
    const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
    for (const double fraction : {0.0, 0.25, 0.5, 0.75, 1.0})
        ticks->addTick(fraction, end > 0 ? m_map.scaleText(end * fraction) : QString());
    m_scale->setGradient(gradient);
    m_scale->setDataRange({0, 1});
    m_scale->axis()->setTicker(ticks);
    m_scale->setVisible(end > 0);

    m_plot->setBackground(palette().base());
    m_plot->xAxis->setLabel(shown(Text::tr("Target")));
    m_plot->yAxis->setLabel(shown(Text::tr("Source")));
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis, m_scale->axis()}) {
        axis->setBasePen(palette().mid().color());
        axis->setTickPen(Qt::NoPen);
        axis->setTickLabelFont(font());
        axis->setLabelFont(font());
        axis->setTickLabelColor(palette().text().color());
        axis->setLabelColor(palette().text().color());
        axis->grid()->setVisible(false);
    }
}

void HeatMapView::setSelectedEntry(std::optional<std::size_t> entry) {
    m_selected = entry;
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void HeatMapView::setWindow(QPointF topLeft, double span) {
    const auto places = static_cast<double>(std::max<std::size_t>(m_map.matrix().axis.size(), 1));
    span = std::clamp(span, std::min(2.0, places), places);
    m_plot->xAxis->setRange(std::clamp(topLeft.x(), 0.0, places - span), span, Qt::AlignLeft);
    m_plot->yAxis->setRange(std::clamp(topLeft.y(), 0.0, places - span), span, Qt::AlignLeft);
}

void HeatMapView::zoomOut() {
    setWindow({}, static_cast<double>(m_map.matrix().axis.size()));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void HeatMapView::zoomTo(std::size_t entry) {
    const double span = std::min(24.0, m_plot->xAxis->range().size());
    const LinkMatrix::Entry& link = m_map.matrix().entries[entry];
    setWindow(QPointF(link.target, link.source) - QPointF(span, span) / 2, span);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void HeatMapView::layOutTiles() {
    setWindow({m_plot->xAxis->range().lower, m_plot->yAxis->range().lower}, m_plot->xAxis->range().size());
    const int room = std::max(1, std::min(m_plot->width() - 160, m_plot->height() - 60));
    m_view = m_map.view(qCeil(m_plot->xAxis->range().size()), std::clamp(room / smallestTile, 8, mostBins));
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        const auto ticks = QSharedPointer<QCPAxisTickerText>::create();
        const double pixelsPerPlace =
            (axis == m_plot->xAxis ? m_plot->width() - 160 : m_plot->height() - 60) / axis->range().size();
        double taken = -1e9;
        for (const HeatMap::Bin bin : m_view.bins) {
            const double middle = (bin.first + bin.end) / 2.0;
            if (!axis->range().contains(middle))
                continue;
            const QString label = m_map.label(bin);
            const double half =
                (axis == m_plot->xAxis ? fontMetrics().horizontalAdvance(label) + 10 : fontMetrics().height()) / 2.0;
            if (middle * pixelsPerPlace - half >= taken) {
                ticks->addTick(middle, label);
                taken = middle * pixelsPerPlace + half;
            }
        }
        axis->setTicker(ticks);
    }
}

QPoint HeatMapView::centreOf(std::size_t entry) const {
    const LinkMatrix::Entry& link = m_map.matrix().entries[entry];
    return QPointF(m_plot->xAxis->coordToPixel(link.target + 0.5), m_plot->yAxis->coordToPixel(link.source + 0.5))
        .toPoint();
}

const HeatMap::Tile* HeatMapView::tileAt(QPoint point) const {
    const double target = m_plot->xAxis->pixelToCoord(point.x());
    const double source = m_plot->yAxis->pixelToCoord(point.y());
    const auto tile = std::ranges::find_if(m_view.tiles, [&](const HeatMap::Tile& each) {
        return holds(each.source, source) && holds(each.target, target);
    });
    return tile != m_view.tiles.end() && m_plot->axisRect()->rect().contains(point) ? &*tile : nullptr;
}

QString HeatMapView::textAt(QPoint point) const {
    if (const HeatMap::Tile* tile = tileAt(point))
        return shown(m_map.describe(*tile));
    const auto row = std::ranges::find_if(
        m_view.bins, [&](HeatMap::Bin bin) { return holds(bin, m_plot->yAxis->pixelToCoord(point.y())); });
    if (row == m_view.bins.end() || !m_plot->axisRect()->rect().contains(point))
        return {};
    return shown(m_map.isUnrecorded(*row) ? Text::tr("Source not profiled") : Text::tr("No traffic recorded"));
}

void HeatMapView::selectNext(int key) {
    const std::vector<LinkMatrix::Entry>& entries = m_map.matrix().entries;
    const bool isSideways = key == Qt::Key_Left || key == Qt::Key_Right;
    const int sign = m_selected && (key == Qt::Key_Left || key == Qt::Key_Up) ? -1 : 1;
    // Left and Right go through all links row by row, and Up and Down column by column.
    const auto orderOf = [&](std::size_t at) {
        const std::pair place(sign * entries[at].source, sign * entries[at].target);
        return isSideways ? place : std::pair(place.second, place.first);
    };
    std::optional<std::size_t> next;
    for (std::size_t at = 0; at < entries.size(); ++at)
        if ((!m_selected || orderOf(at) > orderOf(*m_selected)) && (!next || orderOf(at) < orderOf(*next)))
            next = at;
    if (!next)
        return;
    if (!m_plot->axisRect()->rect().contains(centreOf(*next)))
        zoomTo(*next);
    setSelectedEntry(next);
    setAccessibleDescription(textAt(centreOf(*next)));
    QToolTip::showText(m_plot->mapToGlobal(centreOf(*next)), plainTooltip(accessibleDescription()), m_plot);
    Q_EMIT entryClicked(*next);
}

void HeatMapView::keyPressEvent(QKeyEvent* event) {
    const int key = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier) ? 0 : event->key();
    const QRectF view(QPointF(m_plot->xAxis->range().lower, m_plot->yAxis->range().lower),
                      QPointF(m_plot->xAxis->range().upper, m_plot->yAxis->range().upper));
    if (key >= Qt::Key_Left && key <= Qt::Key_Down) {
        selectNext(key);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_selected) {
        zoomTo(*m_selected);
    } else if (key == Qt::Key_W || key == Qt::Key_S) {
        const double span = view.width() * (key == Qt::Key_W ? 0.5 : 2);
        const LinkMatrix::Entry* link = m_selected ? &m_map.matrix().entries[*m_selected] : nullptr;
        const QPointF middle = link != nullptr ? QPointF(link->target + 0.5, link->source + 0.5) : view.center();
        setWindow(middle - QPointF(span, span) / 2, span);
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    } else if (key == Qt::Key_Home) {
        zoomOut();
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool HeatMapView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = textAt(help->pos());
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainTooltip(text), m_plot);
        return true;
    }
    if (event->type() == QEvent::MouseButtonPress)
        if (const HeatMap::Tile* tile = tileAt(static_cast<QMouseEvent*>(event)->pos()))
            Q_EMIT entryClicked(tile->worst);
    return QWidget::eventFilter(watched, event);
}

} // namespace npulens
