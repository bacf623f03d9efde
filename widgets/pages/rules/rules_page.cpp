#include "widgets/pages/rules/rules_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/document_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/own_rule_dialog.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/rules/check_panel.h"
#include "widgets/pages/rules/limit_form.h"
#include "widgets/pages/rules/rule_files_panel.h"

#include <QPushButton>
#include <QScrollArea>

namespace npulens {

RulesPage::RulesPage(Session& session)
    : PageWidget(session), m_checks(new TablePane("checks")), m_panel(new CheckPanel(session)),
      m_finding(named(new DocumentView(session), "checkFinding", Text::tr("Finding"))),
      m_effect(new Hint("ruleEffect")), m_severities(new LimitForm(session)) {
    m_checks->setTitleVisible(false);
    m_effect->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* left = new QWidget;
    QBoxLayout* column = layOutWithControls(
        left,
        {makeButton("newRule", Text::tr("New rule…"), [this] { askForNewRule(this->session(), window(), {}); }),
         makeSeverityButton()},
        m_checks);
    column->insertWidget(1, m_severities);
    column->addWidget(new RuleFilesPanel(session));

    auto* scrolled = named(new QScrollArea, "checkPanel", Text::tr("Thresholds"));
    scrolled->setWidget(m_panel);
    scrolled->setWidgetResizable(true);
    scrolled->setFrameShape(QFrame::NoFrame);
    // In a small window the splitter would leave it no room for the limits and the buttons.
    scrolled->setMinimumHeight(fontMetrics().height() * 16);
    QWidget* outcome = inFrame(m_finding);
    static_cast<QBoxLayout*>(outcome->layout())->insertWidget(0, m_effect);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(split("checksAndPanel", Qt::Horizontal, left,
                            split("panelAndFinding", Qt::Vertical, scrolled, outcome, {320, 480}), {640, 600}));

    connect(m_checks, &TablePane::rowSelected, this,
            [this](std::size_t row) { this->session().selection().setCheck(m_ids[static_cast<qsizetype>(row)]); });
    connect(&session.selection(), &Selection::checkChanged, this, [this] {
        if (isVisible() && !this->session().isPending())
            showCheck();
        else
            outdate();
    });
    connect(&session, &Session::adviceChanged, this, [this] {
        noteOutcomes();
        outdate();
    });
    connect(&session, &Session::changed, this, &RulesPage::refreshWithoutProfile);
    connect(&UiLanguage::instance(), &UiLanguage::changed, this, &RulesPage::refreshWithoutProfile);
}

QWidget* RulesPage::makeSeverityButton() {
    auto* button = withText(new QPushButton, Text::tr("Severity thresholds"));
    button->setObjectName("severityLimits");
    button->setCheckable(true);
    connect(button, &QPushButton::toggled, m_severities, &QWidget::setVisible);
    m_severities->setContentsMargins(10, 0, 10, 6);
    m_severities->hide();
    return button;
}

void RulesPage::showEvent(QShowEvent* event) {
    PageWidget::showEvent(event);
    refreshWithoutProfile();
}

void RulesPage::refreshWithoutProfile() {
    if (isVisible() && !session().data())
        refresh();
}

void RulesPage::noteOutcomes() {
    const Advice* advice = session().advice();
    if (advice == nullptr)
        return;
    const Profile& profile = session().data()->profile();
    const std::pair subject(profile.path + '/' + QString::number(profile.run), session().filter().scope());
    const CheckOutcomes now = outcomesOf(*advice, session().settings().rules);
    const bool hasOtherRules =
        std::exchange(m_settings, session().opened().settings()) != session().opened().settings();
    m_changes =
        std::exchange(m_subject, subject) == subject && hasOtherRules ? describeChanges(m_outcomes, now) : Text();
    m_outcomes = now;
}

void RulesPage::refresh() {
    const Rules& rules = session().settings().rules;
    const bool hasAdvice = session().advice() != nullptr;
    m_ids = rules.checks.keys();
    m_checks->setTable(checkTable(rules, session().opened().windowRules(), hasAdvice ? m_outcomes : CheckOutcomes()));
    m_severities->setLimits(severityLimits(rules), severityLimits(builtInRules()));
    m_effect->setHint(!session().data() ? Text::tr("Open a profile to see what the checks find.")
                      : hasAdvice       ? m_changes
                                        : Text());
    showCheck();
}

void RulesPage::showCheck() {
    const QString id = session().selection().check();
    if (!session().settings().rules.checks.contains(id)) {
        const Advice* advice = session().advice();
        session().selection().setCheck(advice != nullptr && !advice->findings.empty() ? advice->findings.front().id
                                                                                      : QString("aicpu-operator"));
        return;
    }
    if (m_ids.contains(id))
        m_checks->selectRow(m_ids.indexOf(id));
    m_panel->refresh();
    m_finding->setContent(
        [this, id](DocumentView::Writer& out) {
            const Advice* advice = session().advice();
            return advice != nullptr ? out.partOfAdvice(adviceOnCheck(*advice, id))
                                     : out.words(session().whyNoAdvice());
        },
        std::exchange(m_shownCheck, id) == id);
}

QStringList RulesPage::command() const {
    return session().data() ? profileCommand("advise", session()) : QStringList();
}

} // namespace npulens
