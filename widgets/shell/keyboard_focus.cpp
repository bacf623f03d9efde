#include "widgets/shell/keyboard_focus.h"

#include <QApplication>
#include <QLayout>
#include <QMainWindow>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>

namespace npulens {
namespace {

constexpr int ringWidth = 2;

void addLaidOutParts(const QLayout& layout, QList<QWidget*>& parts) {
    for (int index = 0; index < layout.count(); ++index) {
        if (QLayoutItem* item = layout.itemAt(index); item->widget() != nullptr)
            parts << item->widget();
        else if (item->layout() != nullptr)
            addLaidOutParts(*item->layout(), parts);
    }
}

/// `root` and all that is in view inside it: in the order of each layout or, without one, from top to bottom.
void addPartsInReadingOrder(QWidget& root, QList<QWidget*>& parts) {
    parts << &root;
    QList<QWidget*> laidOut;
    if (root.layout() != nullptr && qobject_cast<QMainWindow*>(&root) == nullptr)
        addLaidOutParts(*root.layout(), laidOut);
    QList<QWidget*> children = root.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    children.removeIf([](const QWidget* child) { return !child->isVisible() || child->isWindow(); });
    std::ranges::stable_sort(children, {}, [&laidOut](QWidget* child) {
        return std::tuple(laidOut.contains(child) ? laidOut.indexOf(child) : laidOut.size(), child->y(), child->x());
    });
    for (QWidget* child : std::as_const(children))
        addPartsInReadingOrder(*child, parts);
}

bool isTabStop(const QWidget* part) {
    const auto* area = qobject_cast<const QScrollArea*>(part);
    return part->isEnabled() && (part->focusPolicy() & Qt::TabFocus) != 0 && part->focusProxy() == nullptr &&
           !part->size().isEmpty() && (area == nullptr || area->verticalScrollBar()->maximum() > 0);
}

} // namespace

QList<QWidget*> tabStopsIn(QWidget& root) {
    QList<QWidget*> parts;
    addPartsInReadingOrder(root, parts);
    parts.removeIf(std::not_fn(isTabStop));
    return parts;
}

FocusRing::FocusRing(QWidget* window) : QWidget(window) {
    setObjectName("focusRing");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget*, QWidget* now) { follow(now); });
    qApp->installEventFilter(this);
}

void FocusRing::moveTo(QWidget* part, Qt::FocusReason reason) {
    part->setFocus(reason);
    for (QWidget* parent = part->parentWidget(); parent != nullptr; parent = parent->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(parent); area != nullptr && part->height() < area->height())
            area->ensureWidgetVisible(part);
    follow(window()->focusWidget());
}

bool FocusRing::moveToNextStop(bool forward) {
    QList<QWidget*> parts;
    addPartsInReadingOrder(*window(), parts);
    if (!forward)
        std::ranges::reverse(parts);
    // The focus may be on a part that is no stop, such as a whole page, or on one that has just been hidden.
    QWidget* now = window()->focusWidget();
    while (now != nullptr && !parts.contains(now))
        now = now->parentWidget();
    std::rotate(parts.begin(), parts.begin() + parts.indexOf(now) + 1, parts.end());
    const auto next = std::ranges::find_if(parts, isTabStop);
    if (next != parts.end())
        moveTo(*next, forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return next != parts.end();
}

void FocusRing::follow(QWidget* part) {
    m_watched.clear();
    if (m_wasLastInputAKey && part != nullptr && part->window() == window() && part->focusPolicy() != Qt::NoFocus)
        for (; part != window(); part = part->parentWidget())
            m_watched << part;
    place();
}

void FocusRing::place() {
    QRect area = m_watched.isEmpty() ? QRect() : window()->rect();
    for (const QPointer<QWidget>& part : std::as_const(m_watched))
        area &= part && part->isVisible() ? QRect(part->mapTo(window(), QPoint()), part->size()) : QRect();
    setVisible(!area.isEmpty());
    if (area.isEmpty())
        return;
    setGeometry(area);
    // With the middle cut out, a chart under the ring repaints as fast as without it.
    setMask(QRegion(rect()) - rect().adjusted(ringWidth, ringWidth, -ringWidth, -ringWidth));
    raise();
}

void FocusRing::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), palette().highlight().color().lighter(125));
}

bool FocusRing::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::KeyPress || type == QEvent::Shortcut) {
        m_wasLastInputAKey = true;
    } else if (type == QEvent::MouseButtonPress) {
        m_wasLastInputAKey = false;
        follow(nullptr);
    } else if ((type == QEvent::Move || type == QEvent::Resize || type == QEvent::Show || type == QEvent::Hide) &&
               std::ranges::any_of(m_watched, [watched](const QWidget* part) { return part == watched; })) {
        QMetaObject::invokeMethod(this, &FocusRing::place, Qt::QueuedConnection);
    }
    return false;
}

} // namespace npulens
