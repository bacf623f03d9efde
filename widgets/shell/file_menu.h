#pragma once

#include "widgets/state/session.h"

#include <QMenu>

namespace npulens {

/// The ways to open a profile, and what it is opened with.
class FileMenu : public QMenu {
public:
    FileMenu(Session& session, QWidget* parent);

    /// Those that the welcome page offers too.
    const QList<QAction*>& openActions() const { return m_openActions; }

private:
    QAction* add(const Text& text, const char* name, const std::function<void()>& act, const QKeySequence& keys = {});
    void addRecentMenu();
    void openUnlessEmpty(const QString& path);
    void askForStepMarker();
    void askForLayout();
    void askForPeak();
    void addGraphCaptureMenu();

    Session& m_session;
    QList<QAction*> m_openActions;
};

} // namespace npulens
