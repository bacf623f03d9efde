#pragma once

#include "widgets/state/session.h"

#include <QWidget>

class QListWidget;

namespace npulens {

/// Shown while no profile is open: the ways to open one, and how to capture one.
class WelcomePage : public QWidget {
public:
    WelcomePage(Session& session, const QList<QAction*>& openActions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOpening(Session& session, const QList<QAction*>& openActions);

    QListWidget* m_recent;
};

} // namespace npulens
