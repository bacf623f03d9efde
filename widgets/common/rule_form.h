#pragma once

#include "core/advisor/rules/rule_draft.h"
#include "widgets/state/session.h"

#include <QDialog>

class QFormLayout;
class QPushButton;

namespace npulens {

class Hint;

/// Saves a change to the window's rules and applies it. If that fails, nothing changes and `problem` says why.
bool changeRules(Session& session, Hint& problem, const std::function<void(RuleDraft&)>& change);

/// A dialog that ends in a change to the window's rules. It stays open while they refuse the change.
class RuleForm : public QDialog {
public:
    void accept() override;

protected:
    RuleForm(Session& session, QWidget* parent, const char* name, const Text& title);

    /// May throw Error.
    virtual void write(RuleDraft& draft) const = 0;
    /// `field` gets the label as its accessible name.
    void addRow(const char* name, const Text& label, QWidget* field);

    Session& m_session;
    QFormLayout* m_form;
    QPushButton* m_save;

private:
    Hint* m_problem;
};

} // namespace npulens
