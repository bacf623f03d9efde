#include "widgets/shell/rules_dialog.h"

#include "widgets/shell/banner.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include <span>

namespace npulens {
namespace {

Text ruleProblemsText(const Diagnostics& problems) {
    constexpr std::size_t mostShown = 3;
    if (problems.empty())
        return {};
    std::vector<Text> lines{Text::counted(
        std::ssize(problems), Text::tr("%1 rule file is not in use. Correct it, then reload it with File > Rules."),
        Text::tr("%1 rule files are not in use. Correct them, then reload them with File > Rules."))};
    for (const Diagnostic& problem : std::span(problems).first(std::min(problems.size(), mostShown)))
        lines.push_back(Text::tr("%1: %2").arg(problem.place()).arg(problem.cause));
    return Text::lines(lines);
}

} // namespace

QWidget* makeRuleProblemsBanner(Session& session) {
    auto* banner = new Banner;
    banner->findChild<QLabel*>()->setObjectName("ruleProblems");
    const auto update = [banner, &session] { banner->setMessage(ruleProblemsText(session.opened().ruleProblems())); };
    QObject::connect(&session.opened(), &OpenProfile::rulesLoaded, banner, update);
    // Shown before it has a parent, it would be a window of its own.
    QMetaObject::invokeMethod(banner, update, Qt::QueuedConnection);
    return banner;
}

RulesDialog::RulesDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_paths(new QListWidget), m_status(new QLabel) {
    setAttribute(Qt::WA_DeleteOnClose);
    keepTranslated(this, [this] { setWindowTitle(shown(Text::tr("Rules"))); });
    resize(620, 320);
    auto* about = withText(
        new QLabel,
        Text::tr("Rules in %1 always apply. These apply as well:").arg(QDir::toNativeSeparators(userRuleFolder())));
    m_status->setObjectName("rulesStatus");
    m_status->setText(shown(ruleProblemsText(session.opened().ruleProblems())));
    for (QLabel* label : {about, m_status}) {
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    named(m_paths, "rulePaths", Text::tr("Rules"))->addItems(session.opened().rulePaths());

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
    m_session.opened().useRules(paths);
    m_status->setText(shown(m_session.opened().ruleProblems().empty()
                                ? Text::tr("Loaded %1 checks.").arg(m_session.settings().rules.checks.size())
                                : ruleProblemsText(m_session.opened().ruleProblems())));
}

} // namespace npulens
