#pragma once

#include "widgets/state/session.h"

#include <QDockWidget>

namespace npulens {

/// The diagnostics of the open profile.
class NoticesDock : public QDockWidget {
public:
    explicit NoticesDock(Session& session);

    /// Shows and hides the dock, and says how many notices there are.
    QAction* countAction() const { return m_count; }

private:
    QAction* m_count;
};

} // namespace npulens
