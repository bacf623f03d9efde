#include "widgets/common/bar_chart_view.h"

#include "core/render/html.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/controls.h"
#include "widgets/common/fitted_name.h"
#include "widgets/state/ui_language.h"

#include <numeric>
#include <qcustomplot.h>

namespace npulens {
namespace {

constexpr int widestLabel = 210;
constexpr double linesOfThickestBar = 2.5;

QString headingOf(const BarChart& chart) {
    std::vector<std::pair<Text, std::uint32_t>> legend;
    legend.reserve(chart.series.size());
    for (const BarChart::Series& series : chart.series)
        legend.emplace_back(series.name, series.colour);
    return Html::element("b", Html::text(shown(chart.title))).toString() + legendMarkup(legend);
}

} // namespace

BarChartView::BarChartView() : m_heading(new QLabel), m_plot(new QCustomPlot) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setFocusPolicy(Qt::StrongFocus);
    m_plot->setFocusPolicy(Qt::NoFocus);
    makeSavable(this);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    m_plot->setAttribute(Qt::WA_NoMousePropagation, false);
    m_heading->setTextFormat(Qt::RichText);
    m_heading->setWordWrap(true);
    // With no width, as in a hidden part of a splitter, QCustomPlot would print warnings.
    m_plot->setMinimumSize(50, 70);
    m_plot->installEventFilter(this);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 6, 2);
    layout->setSpacing(0);
    layout->addWidget(m_heading);
    layout->addWidget(m_plot, 1);
}

QWidget* BarChartView::plot() const {
    return m_plot;
}

void BarChartView::setChart(BarChart chart) {
    m_chart = std::move(chart);
    m_selected.reset();
    m_heading->setText(headingOf(m_chart));
    setAccessibleName(shown(m_chart.title));
    draw();
}

int BarChartView::usefulHeightAt(int width) const {
    const double lines = static_cast<double>(m_chart.bars.size()) * linesOfThickestBar + 3;
    return m_chart.horizontal ? m_heading->heightForWidth(width - 16) + qCeil(lines * fontMetrics().height())
                              : QWIDGETSIZE_MAX;
}

void BarChartView::setSelectedBar(std::optional<std::size_t> bar) {
    m_selected = bar < m_chart.bars.size() ? bar : std::nullopt;
    draw();
}

void BarChartView::draw() {
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setBackground(palette().base());
    drawAxes();
    drawBars();
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void BarChartView::drawAxes() {
    QCPAxis* keyAxis = m_chart.horizontal ? m_plot->yAxis : m_plot->xAxis;
    QCPAxis* valueAxis = m_chart.horizontal ? m_plot->xAxis : m_plot->yAxis;
    const auto keys = QSharedPointer<QCPAxisTickerText>::create();
    const std::size_t count = m_chart.bars.size();
    const std::size_t roomForLabels = m_chart.horizontal
                                          ? std::max(1, (m_plot->height() - 30) / (fontMetrics().height() - 3))
                                          : std::max(1, m_plot->width() / 100);
    const std::size_t barsPerLabel = (std::max<std::size_t>(count, 1) - 1) / roomForLabels + 1;
    QStringList labels;
    for (std::size_t bar = 0; bar < count; bar += barsPerLabel)
        labels << shown(m_chart.bars[bar].label);
    for (qsizetype label = 0; label < labels.size(); ++label)
        keys->addTick(static_cast<double>(label * barsPerLabel),
                      fittedName(labels[label], labels, fontMetrics(), std::min(widestLabel, m_plot->width() * 2 / 5)));
    const auto values = QSharedPointer<QCPAxisTickerText>::create();
    const auto ticks = m_chart.ticks();
    // Beside the names, a narrow chart has no room for a number at every tick.
    const std::size_t roomForNumbers =
        m_chart.horizontal ? std::max(1, (m_plot->width() - std::min(widestLabel, m_plot->width() * 2 / 5) - 72) /
                                             fontMetrics().horizontalAdvance(ticks.back().second + "  "))
                           : ticks.size();
    const std::size_t stride = (std::max<std::size_t>(ticks.size(), 2) - 2) / roomForNumbers + 1;
    for (std::size_t tick = 0; tick < ticks.size(); ++tick)
        values->addTick(static_cast<double>(ticks[tick].first), tick % stride == 0 ? ticks[tick].second : QString());

    QColor faint = palette().text().color();
    faint.setAlpha(36);
    for (QCPAxis* axis : {keyAxis, valueAxis}) {
        axis->setVisible(count > 0);
        axis->setBasePen(Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelFont(font());
        axis->setTickLabelColor(palette().text().color());
        axis->grid()->setVisible(axis == valueAxis);
        axis->grid()->setPen(faint);
        axis->grid()->setZeroLinePen(faint);
    }
    keyAxis->setTicker(keys);
    // A few bars keep a sensible thickness and do not fill the plot.
    const double fewestSlots =
        m_chart.horizontal ? std::min(4.0, (m_plot->height() - 30) / (linesOfThickestBar * fontMetrics().height())) : 4;
    keyAxis->setRange(-0.6, std::max(static_cast<double>(count), fewestSlots) - 0.4);
    keyAxis->setRangeReversed(m_chart.horizontal);
    valueAxis->setTicker(values);
    // Each horizontal bar has its number beside it, so the axis need not go on to a round one.
    std::int64_t longest = 0;
    for (std::size_t bar = 0; m_chart.horizontal && bar < count; ++bar)
        longest = std::max(longest, m_chart.total(bar));
    valueAxis->setRange(static_cast<double>(ticks.front().first),
                        static_cast<double>(longest > 0 ? longest : ticks.back().first));
    valueAxis->setRangeReversed(false);
    const bool hasMarks = std::ranges::any_of(m_chart.bars, &BarChart::Bar::isMarked);
    m_plot->axisRect()->setMinimumMargins({4,
                                           m_chart.horizontal ? 2
                                           : hasMarks         ? fontMetrics().height() + 2
                                                              : 12,
                                           m_chart.horizontal ? 72 : 24, 4});
}

void BarChartView::drawBars() {
    QCPAxis* keyAxis = m_chart.horizontal ? m_plot->yAxis : m_plot->xAxis;
    QCPAxis* valueAxis = m_chart.horizontal ? m_plot->xAxis : m_plot->yAxis;
    QCPBars* below = nullptr;
    for (const BarChart::Series& series : m_chart.series) {
        auto* bars = new QCPBars(keyAxis, valueAxis);
        bars->setPen(Qt::NoPen);
        bars->setBrush(QColor(series.colour));
        bars->setWidth(m_chart.bars.size() > 100 ? 1 : 0.72);
        bars->setStackingGap(0);
        bars->setAntialiased(false);
        QList<double> keys(std::ssize(series.values));
        std::iota(keys.begin(), keys.end(), 0);
        bars->setData(keys, {series.values.begin(), series.values.end()}, true);
        bars->moveAbove(std::exchange(below, bars));
    }
    for (std::size_t bar = 0; m_chart.horizontal && bar < m_chart.bars.size(); ++bar) {
        auto* label = new QCPItemText(m_plot);
        label->position->setCoords(static_cast<double>(std::max<std::int64_t>(0, m_chart.total(bar))),
                                   static_cast<double>(bar));
        label->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        label->setText(' ' + m_chart.formatValue(m_chart.total(bar)) + (m_chart.bars[bar].isMarked ? " ◀" : ""));
        label->setFont(font());
        label->setColor(palette().text().color());
        label->setClipToAxisRect(false);
    }
    for (std::size_t bar = 0; bar < m_chart.bars.size(); ++bar)
        if (m_chart.bars[bar].isMarked && !m_chart.horizontal)
            drawMark(bar);
    if (m_selected) {
        QColor tint = palette().highlight().color();
        tint.setAlpha(40);
        auto* band = new QCPItemRect(m_plot);
        for (QCPItemPosition* corner : {band->topLeft, band->bottomRight})
            corner->setAxes(keyAxis, valueAxis);
        band->topLeft->setCoords(static_cast<double>(*m_selected) - 0.5, valueAxis->range().lower);
        band->bottomRight->setCoords(static_cast<double>(*m_selected) + 0.5, valueAxis->range().upper);
        band->setPen(Qt::NoPen);
        band->setBrush(tint);
        band->setLayer("grid");
    }
}

/// Among thousands, a bar is thinner than a pixel; the line and the name show where it is.
void BarChartView::drawMark(std::size_t bar) {
    const auto key = static_cast<double>(bar);
    auto* line = new QCPItemLine(m_plot);
    line->start->setCoords(key, m_plot->yAxis->range().upper);
    line->end->setCoords(key, static_cast<double>(m_chart.total(bar) - m_chart.series.back().values[bar]));
    line->setPen(palette().text().color());
    line->setHead(QCPLineEnding::esSpikeArrow);
    auto* label = new QCPItemText(m_plot);
    label->position->setParentAnchor(line->start);
    label->setPositionAlignment((bar * 2 < m_chart.bars.size() ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignBottom);
    label->setText(' ' + shown(m_chart.bars[bar].label) + ' ');
    label->setFont(font());
    label->setColor(palette().text().color());
    label->setClipToAxisRect(false);
}

QPoint BarChartView::centreOf(std::size_t bar) const {
    const auto key = static_cast<double>(bar);
    const double value = static_cast<double>(m_chart.total(bar)) / 2;
    return QPointF(m_plot->xAxis->coordToPixel(m_chart.horizontal ? value : key),
                   m_plot->yAxis->coordToPixel(m_chart.horizontal ? key : value))
        .toPoint();
}

/// A bar's whole row or column counts, so that a short bar is as easy to hit as a long one.
std::optional<std::size_t> BarChartView::barAt(QPoint point) const {
    const double key = std::round(m_chart.horizontal ? m_plot->yAxis->pixelToCoord(point.y())
                                                     : m_plot->xAxis->pixelToCoord(point.x()));
    return key >= 0 && key < static_cast<double>(m_chart.bars.size()) ? std::optional<std::size_t>(key) : std::nullopt;
}

void BarChartView::focusInEvent(QFocusEvent* event) {
    if (!m_selected && (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason))
        setSelectedBar(0);
}

void BarChartView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down && !m_chart.bars.empty()) {
        const std::size_t now = m_selected.value_or(0);
        const std::size_t bar = key == Qt::Key_Left || key == Qt::Key_Up ? std::max<std::size_t>(now, 1) - 1
                                                                         : std::min(now + 1, m_chart.bars.size() - 1);
        setSelectedBar(bar);
        setAccessibleDescription(m_chart.tooltip(bar, UiLanguage::current()));
        QToolTip::showText(m_plot->mapToGlobal(centreOf(bar)), plainTooltip(accessibleDescription()), m_plot);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter) && m_selected && m_chart.bars[*m_selected].filter) {
        Q_EMIT barClicked(*m_selected);
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool BarChartView::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange) {
        draw();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto bar = barAt(help->pos());
        QToolTip::showText(help->globalPos(),
                           bar ? plainTooltip(m_chart.tooltip(*bar, UiLanguage::current())) : QString(), m_plot);
        return true;
    } else if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonRelease) {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        const auto bar = barAt(mouse->position().toPoint());
        const bool leadsSomewhere = bar && m_chart.bars[*bar].filter;
        m_plot->setCursor(leadsSomewhere ? Qt::PointingHandCursor : Qt::ArrowCursor);
        if (leadsSomewhere && mouse->button() == Qt::LeftButton)
            Q_EMIT barClicked(*bar);
    } else if (event->type() == QEvent::Wheel) {
        event->ignore(); // Let the page scroll.
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace npulens
