#include "widgets/shell/rules_dialog.h"

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace npulens {

RulesDialog::RulesDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_paths(new QListWidget), m_status(new QLabel) {
    setAttribute(Qt::WA_DeleteOnClose);
    keepTranslated(this, [this] { setWindowTitle(shown(Text::tr("Rules"))); });
    resize(620, 320);
    auto* about = withText(
        new QLabel,
        Text::tr("Rules in %1 always apply. These apply as well:").arg(QDir::toNativeSeparators(userRuleFolder())));
    m_status->setObjectName("rulesStatus");
    for (QLabel* label : {about, m_status}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    named(m_paths, "rulePaths", Text::tr("Rules"))->addItems(session.rulePaths());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
    const auto addButton = [&](const Text& text, const char* name, const std::function<void()>& change) {
        QPushButton* button = withText(buttons->addButton(QString(), QDialogButtonBox::ActionRole), text);
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, change] {
            change();
            apply();
        });
    };
    addButton(Text::tr("Add…"), "addRules", [this] {
        m_paths->addItems(QFileDialog::getOpenFileNames(this, shown(Text::tr("Rules")), {}, "YAML (*.yaml *.yml)"));
    });
    addButton(Text::tr("Remove"), "removeRules", [this] { delete m_paths->currentItem(); });
    addButton(Text::tr("Reload"), "reloadRules", [] {});

    auto* layout = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{about, m_paths, m_status, buttons})
        layout->addWidget(part);
}

void RulesDialog::apply() {
    QStringList paths;
    for (int row = 0; row < m_paths->count(); ++row)
        paths << m_paths->item(row)->text();
    try {
        m_session.useRules(paths);
        m_status->setText(shown(Text::tr("Loaded %1 checks.").arg(m_session.settings().rules.checks.size())));
    } catch (const Error& error) {
        m_status->setText(error.diagnostic().place() + '\n' + shown(error.diagnostic().message()));
    }
}

} // namespace npulens
