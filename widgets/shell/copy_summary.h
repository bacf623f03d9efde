#pragma once

#include "widgets/state/session.h"

#include <QAction>

class QMainWindow;

namespace npulens {

/// Copies the Overview's answer as Markdown, whichever page is in view.
class CopySummaryAction : public QAction {
public:
    CopySummaryAction(Session& session, QMainWindow* window);

private:
    void copy();

    Session& m_session;
    QMainWindow* m_window;
    Job<QString> m_job;
};

} // namespace npulens
