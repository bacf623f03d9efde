#include "widgets/common/snapshot.h"

#include <QComboBox>
#include <QTabWidget>

namespace npulens {

std::deque<Restore> snapshotOf(QWidget& page) {
    QList<QWidget*> parts = QList<QWidget*>{&page} + page.findChildren<QWidget*>();
    parts.removeIf([](const QWidget* part) { return !part->isVisible(); });
    // Each kind decides what the next one shows.
    std::deque<Restore> steps;
    for (QWidget* part : parts)
        if (auto* tabs = qobject_cast<QTabWidget*>(part))
            steps.emplace_back([tabs, index = tabs->currentIndex()] { tabs->setCurrentIndex(index); });
    for (QWidget* part : parts)
        if (auto* box = qobject_cast<QComboBox*>(part); box != nullptr && !box->isEditable())
            steps.emplace_back([box, text = box->currentText()] {
                if (const int index = box->findText(text); index >= 0 && text != box->currentText()) {
                    box->setCurrentIndex(index);
                    Q_EMIT box->activated(index);
                }
            });
    for (QWidget* part : parts)
        if (auto* restorable = dynamic_cast<Restorable*>(part))
            steps.push_back(restorable->snapshot());
    return steps;
}

} // namespace npulens
