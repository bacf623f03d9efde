#include "widgets/pages/overview/waterfall_bar.h"

#include "core/base/format.h"
#include "widgets/common/chart_export.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolTip>

namespace npulens {
namespace {

constexpr int barHeight = 26;
constexpr int gapBelowBar = 6;
constexpr int gapBetweenColumns = 22;
constexpr int swatchRoom = 17;

int shareRoom(const QFontMetrics& metrics) {
    return metrics.horizontalAdvance(formatShare(1)) + 8;
}

} // namespace

WaterfallBar::WaterfallBar(std::function<void(const Lead&)> open) : m_open(std::move(open)) {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
    makeSavable(this);
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

void WaterfallBar::setSlices(std::vector<StepSlice> slices) {
    m_slices = std::move(slices);
    m_current = m_current < m_slices.size() ? m_current : 0;
    m_hovered.reset();
    updateGeometry();
    update();
}

int WaterfallBar::entryWidth() const {
    int widest = 0;
    for (const StepSlice& slice : m_slices)
        widest =
            std::max(widest, fontMetrics().horizontalAdvance(shown(slice.title) + "  " + formatDuration(slice.time)));
    return swatchRoom + widest + shareRoom(fontMetrics());
}

int WaterfallBar::columnsAt(int width) const {
    return std::max(1, (width + gapBetweenColumns) / (entryWidth() + gapBetweenColumns));
}

int WaterfallBar::rowsAt(int width) const {
    return std::max(1, (static_cast<int>(m_slices.size()) + columnsAt(width) - 1) / columnsAt(width));
}

int WaterfallBar::rowHeight() const {
    return fontMetrics().height() + 4;
}

int WaterfallBar::heightForWidth(int width) const {
    return barHeight + gapBelowBar + rowsAt(width) * rowHeight();
}

QRect WaterfallBar::entryOf(std::size_t slice) const {
    const int rows = rowsAt(width());
    const int pitch = (width() + gapBetweenColumns) / columnsAt(width());
    const auto index = static_cast<int>(slice);
    return {index / rows * pitch, barHeight + gapBelowBar + index % rows * rowHeight(), pitch - gapBetweenColumns,
            rowHeight()};
}

QRectF WaterfallBar::segmentOf(std::size_t slice) const {
    // A part is negative where kernels seem faster than the peak, and then takes no room.
    double before = 0;
    double total = 0;
    for (std::size_t index = 0; index < m_slices.size(); ++index) {
        before = index == slice ? total : before;
        total += std::max(0.0, m_slices[index].share);
    }
    const double scale = total > 0 ? width() / total : 0;
    return {before * scale, 0, std::max(0.0, m_slices[slice].share) * scale, barHeight};
}

std::optional<std::size_t> WaterfallBar::sliceAt(QPoint point) const {
    for (std::size_t slice = 0; slice < m_slices.size(); ++slice)
        if (segmentOf(slice).contains(point) || entryOf(slice).contains(point))
            return slice;
    return std::nullopt;
}

QString WaterfallBar::describe(std::size_t slice) const {
    const StepSlice& part = m_slices[slice];
    return shown(Text::tr("%1: %2").arg(part.title).arg(formatDuration(part.time) + ", " + formatShare(part.share)));
}

void WaterfallBar::paintSegment(QPainter& painter, std::size_t slice) const {
    const StepSlice& part = m_slices[slice];
    QRectF box = segmentOf(slice);
    // The gap tells neighbours of one colour apart.
    box.setWidth(box.width() > 4 && slice + 1 < m_slices.size() ? box.width() - 2 : box.width());
    const QColor colour(part.colour);
    painter.fillRect(box, colour);
    painter.setPen(qGray(colour.rgb()) > 130 ? Qt::black : Qt::white);
    // Colour is not the only signal: a part bears its name or its share where there is room.
    for (const QString& label : {shown(part.title), formatShare(part.share)}) {
        if (fontMetrics().horizontalAdvance(label) + 8 <= box.width()) {
            painter.drawText(box, Qt::AlignCenter, label);
            break;
        }
    }
}

void WaterfallBar::paintEntry(QPainter& painter, std::size_t slice) const {
    const StepSlice& part = m_slices[slice];
    const QRect entry = entryOf(slice);
    if (m_hovered == slice || (hasFocus() && m_current == slice))
        painter.fillRect(entry, mixed(palette().base().color(), palette().highlight().color(), 0.25));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(part.colour));
    painter.drawRoundedRect(QRectF(entry.left() + 1, entry.center().y() - 4, 10, 10), 2, 2);
    painter.setPen(palette().text().color());
    painter.drawText(entry.adjusted(swatchRoom, 0, 0, 0), Qt::AlignVCenter, shown(part.title));
    painter.drawText(entry, Qt::AlignVCenter | Qt::AlignRight, formatShare(part.share));
    painter.setPen(mutedColour(palette()));
    painter.drawText(entry.adjusted(0, 0, -shareRoom(fontMetrics()), 0), Qt::AlignVCenter | Qt::AlignRight,
                     formatDuration(part.time));
}

void WaterfallBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t slice = 0; slice < m_slices.size(); ++slice)
        paintEntry(painter, slice);
    QPainterPath outline;
    outline.addRoundedRect(0, 0, width(), barHeight, 4, 4);
    painter.setClipPath(outline);
    for (std::size_t slice = 0; slice < m_slices.size(); ++slice)
        paintSegment(painter, slice);
}

bool WaterfallBar::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<std::size_t> slice = sliceAt(help->pos());
        QToolTip::showText(help->globalPos(), slice ? plainTooltip(describe(*slice)) : QString(), this);
        return true;
    }
    if (event->type() == QEvent::Leave) {
        m_hovered.reset();
        update();
    }
    return QWidget::event(event);
}

void WaterfallBar::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (!m_slices.empty() && key >= Qt::Key_Left && key <= Qt::Key_Down) {
        m_current = key == Qt::Key_Left || key == Qt::Key_Up ? std::max<std::size_t>(m_current, 1) - 1
                                                             : std::min(m_current + 1, m_slices.size() - 1);
        setAccessibleDescription(describe(m_current));
        update();
    } else if (!m_slices.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        // A copy, since following a lead may replace the slices.
        m_open(Lead(m_slices[m_current].lead));
    } else {
        QWidget::keyPressEvent(event);
    }
}

void WaterfallBar::mouseMoveEvent(QMouseEvent* event) {
    m_hovered = sliceAt(event->position().toPoint());
    setCursor(m_hovered ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

void WaterfallBar::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto slice = sliceAt(event->position().toPoint()); slice && event->button() == Qt::LeftButton)
        m_open(Lead(m_slices[*slice].lead));
}

} // namespace npulens
