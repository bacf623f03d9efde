#pragma once

#include "widgets/state/session.h"

#include <QWidget>

class QListWidget;

namespace npulens {

class Hint;

/// The rule files that the user has added, and where the changes of the page go.
class RuleFilesPanel : public QWidget {
public:
    explicit RuleFilesPanel(Session& session);

private:
    void refresh();
    void saveCopy();

    Session& m_session;
    Hint* m_about;
    QListWidget* m_paths;
    Hint* m_status;
};

} // namespace npulens
