#pragma once

#include "widgets/state/session.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace npulens {

/// The rule files in force besides the built-in ones. It says what is wrong with any that is left out.
class RulesDialog : public QDialog {
public:
    RulesDialog(Session& session, QWidget* parent);

private:
    void apply();

    Session& m_session;
    QListWidget* m_paths;
    QLabel* m_status;
};

/// Names the rule files that are left out, for as long as there are any.
QWidget* makeRuleProblemsBanner(Session& session);

} // namespace npulens
