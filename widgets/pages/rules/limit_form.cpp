#include "widgets/pages/rules/limit_form.h"

#include "core/base/format.h"
#include "widgets/common/controls.h"
#include "widgets/common/rule_form.h"
#include "widgets/state/ui_language.h"

#include <QFormLayout>
#include <QLineEdit>

namespace npulens {

LimitForm::LimitForm(Session& session)
    : m_session(session), m_form(new QFormLayout), m_problem(new Hint("limitProblem")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(m_form);
    layout->addWidget(m_problem);
}

void LimitForm::setLimits(const std::vector<CheckLimit>& limits, const std::vector<CheckLimit>& builtIn) {
    if (!std::ranges::equal(limits, m_limits, {}, &CheckLimit::path, &CheckLimit::path)) {
        // A field that goes loses the focus, which must not save it under another limit's name.
        for (QLineEdit* field : std::exchange(m_fields, {}))
            field->disconnect(this);
        m_notes.clear();
        while (m_form->rowCount() > 0)
            m_form->removeRow(0);
        m_problem->setHint({});
        for (std::size_t index = 0; index < limits.size(); ++index) {
            const QString& key = limits[index].path.last();
            auto* row = new QHBoxLayout;
            row->addWidget(m_fields.emplace_back(
                               named(new QLineEdit, qPrintable("limit-" + key), Text::tr("Threshold %1").arg(key))),
                           1);
            row->addWidget(m_notes.emplace_back(new Hint("builtInLimit")));
            m_form->addRow(key, row);
            connect(m_fields.back(), &QLineEdit::editingFinished, this, [this, index] { save(index); });
        }
    }
    m_limits = limits;
    for (std::size_t index = 0; index < limits.size(); ++index) {
        if (!m_fields[index]->isModified()) {
            m_fields[index]->setText(limits[index].value);
            m_fields[index]->setCursorPosition(0);
        }
        m_fields[index]->setPlaceholderText(limits[index].isList ? QString() : shown(Text::tr("off")));
        const auto original = std::ranges::find(builtIn, limits[index].path, &CheckLimit::path);
        m_notes[index]->setHint(original != builtIn.end() && original->value != limits[index].value
                                    ? Text::tr("built in: %1").arg(elided(original->value, 40))
                                    : Text());
    }
}

void LimitForm::save(std::size_t index) {
    QLineEdit* field = m_fields[index];
    if (!field->isModified())
        return;
    field->setModified(false);
    const CheckLimit limit = m_limits[index];
    const QString typed = field->text().trimmed();
    static const QRegularExpression comma(R"(\s*[,，]\s*)");
    const QVariant value = typed.isEmpty() ? QVariant()
                           : limit.isList  ? QVariant(typed.split(comma, Qt::SkipEmptyParts))
                                           : QVariant(typed);
    // A field never shows a value that is not in force.
    if (!changeRules(m_session, *m_problem, [&](RuleDraft& draft) { draft.set(limit.path, value); }))
        field->setText(limit.value);
}

} // namespace npulens
