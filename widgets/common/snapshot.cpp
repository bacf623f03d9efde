#include "widgets/common/snapshot.h"

#include <QComboBox>
#include <QPointer>
#include <QTabWidget>

namespace npulens {

std::deque<Restore> snapshotOf(QWidget& page) {
    QList<QWidget*> parts = QList<QWidget*>{&page} + page.findChildren<QWidget*>();
    parts.removeIf([](const QWidget* part) { return !part->isVisible(); });
    // Each kind decides what the next one shows.
    std::deque<Restore> steps;
    // A page may have rebuilt its controls by then.
    const auto add = [&steps](QWidget* part, Restore restore) {
        steps.emplace_back([alive = QPointer(part), restore = std::move(restore)] {
            if (alive && restore)
                restore();
        });
    };
    for (QWidget* part : parts)
        if (auto* tabs = qobject_cast<QTabWidget*>(part))
            add(part, [tabs, index = tabs->currentIndex()] { tabs->setCurrentIndex(index); });
    for (QWidget* part : parts)
        if (auto* box = qobject_cast<QComboBox*>(part); box != nullptr && !box->isEditable())
            add(part, [box, text = box->currentText()] {
                if (const int index = box->findText(text); index >= 0 && text != box->currentText()) {
                    box->setCurrentIndex(index);
                    Q_EMIT box->activated(index);
                }
            });
    for (QWidget* part : parts)
        if (auto* restorable = dynamic_cast<Restorable*>(part))
            add(part, restorable->snapshot());
    return steps;
}

} // namespace npulens
