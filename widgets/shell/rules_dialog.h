#pragma once

#include "widgets/state/session.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace npulens {

/// The rule files in force besides the built-in ones. A bad file leaves the earlier rules, and says what is wrong.
class RulesDialog : public QDialog {
public:
    RulesDialog(Session& session, QWidget* parent);

private:
    void apply();

    Session& m_session;
    QListWidget* m_paths;
    QLabel* m_status;
};

} // namespace npulens
