#include "widgets/pages/rules/rule_files_panel.h"

#include "core/advisor/rules/window_rules.h"
#include "widgets/common/controls.h"
#include "widgets/common/dialogs.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>

namespace npulens {

RuleFilesPanel::RuleFilesPanel(Session& session)
    : m_session(session), m_about(new Hint("ruleFolder")),
      m_paths(named(new QListWidget, "rulePaths", Text::tr("Added rule files"))), m_status(new Hint("rulesStatus")) {
    OpenProfile& opened = session.opened();
    QPushButton* remove = makeButton("removeRules", Text::tr("Remove"), [this, &opened] {
        opened.removeRuleFile(opened.rulePaths().value(m_paths->currentRow()));
    });
    remove->setEnabled(false);
    connect(m_paths, &QListWidget::currentRowChanged, remove, [remove](int row) { remove->setEnabled(row >= 0); });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(makeButton("addRules", Text::tr("Add…"), [this, &opened] {
        const QStringList paths =
            QFileDialog::getOpenFileNames(this, shown(Text::tr("Rules")), {}, "YAML (*.yaml *.yml)");
        if (!paths.isEmpty())
            opened.addRuleFiles(paths);
    }));
    buttons->addWidget(remove);
    buttons->addWidget(
        makeButton("reloadRules", Text::tr("Reload"), [&opened] { opened.useRules(opened.rulePaths()); }));
    buttons->addStretch();
    buttons->addWidget(makeButton("saveRulesCopy", Text::tr("Save my changes as…"), [this] { saveCopy(); }));
    m_paths->setMaximumHeight(fontMetrics().height() * 5);
    for (Hint* hint : {m_about, m_status})
        hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_about);
    layout->addWidget(m_paths);
    layout->addLayout(buttons);
    layout->addWidget(m_status);
    connect(&opened, &OpenProfile::rulesLoaded, this, &RuleFilesPanel::refresh);
    keepTranslated(this, [this] { refresh(); });
}

void RuleFilesPanel::refresh() {
    const OpenProfile& opened = m_session.opened();
    m_about->setHint(Text::tr("Rules in %1 always apply, and this page saves its changes there immediately. Files that "
                              "you add apply too, even after a restart.")
                         .arg(QDir::toNativeSeparators(userRuleFolder())));
    m_paths->clear();
    for (const QString& path : opened.rulePaths())
        m_paths->addItem(QDir::toNativeSeparators(path));
    m_paths->setVisible(m_paths->count() > 0);
    std::vector<Text> problems;
    problems.reserve(opened.ruleProblems().size());
    for (const Diagnostic& problem : opened.ruleProblems())
        problems.push_back(Text::tr("%1: %2").arg(problem.place()).arg(problem.message()));
    m_status->setHint(problems.empty() ? Text::tr("Loaded %1 checks.").arg(m_session.settings().rules.checks.size())
                                       : Text::lines(problems));
}

void RuleFilesPanel::saveCopy() {
    const QString path = askWhereToSave(this, "rules", {"yaml"});
    if (path.isEmpty())
        return;
    try {
        saveCopyOfWindowRules(path);
        m_status->setHint(Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path)));
    } catch (const Error& error) {
        m_status->setHint(Text::tr("%1: %2").arg(error.diagnostic().place()).arg(error.diagnostic().message()));
    }
}

} // namespace npulens
