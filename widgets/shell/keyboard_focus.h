#pragma once

#include <QPointer>
#include <QWidget>

namespace npulens {

/// The parts of `root` at which Tab stops, in reading order. Qt's own order is that in which they were made, which
/// jumps about on a page that is filled bit by bit.
QList<QWidget*> tabStopsIn(QWidget& root);

/// A frame around the part of a window that has the focus, shown while the user works by keyboard. Charts and
/// documents have no mark of their own, and that of a table or a tab is easy to miss.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget* window);

    /// Gives `part` the focus, and scrolls it into view.
    void moveTo(QWidget* part, Qt::FocusReason reason);
    /// False if the window has no stop.
    bool moveToNextStop(bool forward);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(QWidget* part);
    void place();

    /// The part with the focus and its parents, since it moves with any of them.
    QList<QPointer<QWidget>> m_watched;
    bool m_wasLastInputAKey = false;
};

} // namespace npulens
