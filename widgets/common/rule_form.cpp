#include "widgets/common/rule_form.h"

#include "widgets/common/controls.h"
#include "widgets/state/ui_language.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace npulens {

bool changeRules(Session& session, Hint& problem, const std::function<void(RuleDraft&)>& change) {
    try {
        session.opened().changeRules(change);
        problem.setHint({});
        return true;
    } catch (const Error& error) {
        problem.setHint(Text::lines({Text::literal(error.diagnostic().place()), error.diagnostic().message()}));
        return false;
    }
}

RuleForm::RuleForm(Session& session, QWidget* parent, const char* name, const Text& title)
    : QDialog(parent), m_session(session), m_form(new QFormLayout), m_problem(new Hint("ruleFormProblem")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setObjectName(name);
    setWindowTitle(shown(title));
    setMinimumWidth(680);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_save = buttons->addButton(shown(Text::tr("Save")), QDialogButtonBox::AcceptRole);
    m_save->setObjectName("saveRuleForm");
    m_save->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &RuleForm::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_form, 1);
    layout->addWidget(m_problem);
    layout->addWidget(buttons);
}

void RuleForm::accept() {
    if (changeRules(m_session, *m_problem, [this](RuleDraft& draft) { write(draft); }))
        QDialog::accept();
}

void RuleForm::addRow(const char* name, const Text& label, QWidget* field) {
    m_form->addRow(shown(label), named(field, name, label));
}

} // namespace npulens
