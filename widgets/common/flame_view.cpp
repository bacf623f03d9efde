#include "widgets/common/flame_view.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/fitted_name.h"
#include "widgets/common/slice_painter.h"
#include "widgets/state/theme.h"
#include "widgets/state/ui_language.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace npulens {
namespace {

constexpr int flameMargin = 8;

/// Kernels of one caller often share most of their names. Any other frame begins with what matters.
QString fittedFlameLabel(const Dataset& data, const Flame& flame, const FlameNode& node, const QString& label,
                         const QFontMetrics& metrics, int room) {
    constexpr std::size_t mostNeighbours = 12;
    if (node.frame.kind != FlameFrame::Kind::Kernel || room < 8 * metrics.averageCharWidth())
        return metrics.elidedText(label, Qt::ElideRight, room);
    const std::vector<std::uint32_t>& siblings = flame.nodes[node.parent].children;
    QStringList neighbours;
    for (const std::uint32_t sibling : std::span(siblings).first(std::min(siblings.size(), mostNeighbours)))
        neighbours << shown(flameLabel(data, flame, sibling));
    return fittedName(label, neighbours, metrics, room);
}

} // namespace

FlameView::FlameView() {
    setFocusPolicy(Qt::StrongFocus);
    makeSavable(this);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    keepTranslated(this, [this] { setAccessibleName(shown(Text::tr("Flame"))); });
}

void FlameView::setFlame(std::shared_ptr<const Dataset> data, Flame flame) {
    const bool isAlike =
        m_data && m_data->profile().strings == data->profile().strings && m_flame.options == flame.options;
    const std::uint32_t focus = isAlike ? flame.find(m_flame.pathOf(m_focus)) : 0;
    m_data = std::move(data);
    m_flame = std::move(flame);
    m_matches.clear();
    zoomTo(focus);
}

void FlameView::zoomTo(std::uint32_t node) {
    m_focus = node;
    layOut();
    Q_EMIT zoomed();
}

Restore FlameView::snapshot() {
    const auto labelOf = [this](std::uint32_t node) {
        return flameLabel(*m_data, m_flame, node).in(Language::English);
    };
    QStringList path;
    for (std::uint32_t node = m_focus; node != 0; node = m_flame.nodes[node].parent)
        path.prepend(labelOf(node));
    return [this, labelOf, path] {
        std::uint32_t node = 0;
        for (const QString& label : path) {
            const std::vector<std::uint32_t>& children = m_flame.nodes[node].children;
            const auto child = std::ranges::find(children, label, labelOf);
            if (child == children.end())
                break;
            node = *child;
        }
        zoomTo(node);
    };
}

Ns FlameView::search(const QString& words) {
    const FlameMatches matches = searchFlame(*m_data, m_flame, words, UiLanguage::current());
    m_matches = words.trimmed().isEmpty() ? std::vector<bool>() : matches.ofNode;
    update();
    return matches.total;
}

void FlameView::layOut() {
    m_boxes =
        m_flame.total() > 0 ? layOutFlame(m_flame, m_focus, width() - 2 * flameMargin, 0.5) : std::vector<FlameBox>();
    int depth = 0;
    for (const FlameBox& box : m_boxes)
        depth = std::max(depth, m_flame.nodes[box.node].depth);
    setMinimumHeight((depth + 1) * rowHeight() + 2 * flameMargin);
    update();
}

void FlameView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

QRect FlameView::rectOf(const FlameBox& box) const {
    const int left = qRound(box.left);
    return {flameMargin + left, flameMargin + m_flame.nodes[box.node].depth * rowHeight(),
            std::max(1, qRound(box.left + box.width) - left - 1), rowHeight() - 1};
}

QRect FlameView::rectOf(std::uint32_t node) const {
    const auto box = std::ranges::find(m_boxes, node, &FlameBox::node);
    return box == m_boxes.end() ? QRect() : rectOf(*box);
}

std::optional<std::uint32_t> FlameView::nodeAt(QPoint point) const {
    const auto box = std::ranges::find_if(
        m_boxes, [&](const FlameBox& each) { return rectOf(each).adjusted(0, 0, 1, 1).contains(point); });
    return box == m_boxes.end() ? std::nullopt : std::optional(box->node);
}

void FlameView::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    for (const FlameBox& box : m_boxes) {
        const QRect area = rectOf(box);
        if (!area.intersects(event->rect()))
            continue;
        const FlameNode& node = m_flame.nodes[box.node];
        const QColor dimmed(isDark(palette()) ? 0x868D94 : 0xE6E9EB);
        painter.fillRect(area, m_matches.empty()     ? QColor(flameColour(node.frame))
                               : m_matches[box.node] ? QColor(highlightColour)
                                                     : dimmed);
        if (node.aiCpu > 0)
            painter.fillRect(area.left(), area.bottom() - 2,
                             std::max(1, qRound(area.width() * shareOf(node.aiCpu, node.total))), 3,
                             QColor(coreKindColour(CoreKind::AiCpu)));
        if (area.width() < 24)
            continue;
        const QString label = shown(flameLabel(*m_data, m_flame, box.node));
        const QString withTime = label + "  " + formatDuration(node.total);
        const int room = area.width() - 6;
        painter.setPen(QColor(0x14181C));
        painter.drawText(area.adjusted(4, 0, 0, -1), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().horizontalAdvance(withTime) <= room
                             ? withTime
                             : fittedFlameLabel(*m_data, m_flame, node, label, fontMetrics(), room));
    }
    if (m_focus != 0) {
        painter.setPen(QPen(palette().text().color(), 2));
        painter.drawRect(rectOf(m_focus));
    }
}

bool FlameView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       node ? plainTooltip(shown(flameDescription(*m_data, m_flame, *node))) : QString(), this,
                       node ? rectOf(*node) : QRect());
    return true;
}

void FlameView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto node = nodeAt(event->pos()); node && event->button() == Qt::LeftButton)
        zoomTo(*node);
}

void FlameView::keyPressEvent(QKeyEvent* event) {
    const FlameNode& node = m_flame.nodes[m_focus];
    const std::vector<std::uint32_t>& siblings = m_flame.nodes[node.parent].children;
    const auto place = std::ranges::find(siblings, m_focus);
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Home)
        zoomTo(key == Qt::Key_Up ? node.parent : 0);
    else if (key == Qt::Key_Down && !node.children.empty())
        zoomTo(node.children.front());
    else if (key == Qt::Key_Left && place != siblings.end() && place != siblings.begin())
        zoomTo(*std::prev(place));
    else if (key == Qt::Key_Right && place != siblings.end() && std::next(place) != siblings.end())
        zoomTo(*std::next(place));
    else
        QWidget::keyPressEvent(event);
}

} // namespace npulens
