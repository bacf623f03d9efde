#include "widgets/pages/compare/compare_page.h"

#include "widgets/common/controls.h"
#include "widgets/common/id_box.h"
#include "widgets/common/layouts.h"
#include "widgets/common/path_field.h"
#include "widgets/common/run_box.h"
#include "widgets/pages/compare/changes_tab.h"
#include "widgets/pages/compare/gate_tab.h"
#include "widgets/pages/compare/suite_tab.h"
#include "widgets/pages/compare/tokens_bar.h"

#include <QPushButton>

namespace npulens {
namespace {

IdBox* makeIdBox(Session& session, const char* name, IdBox::Ids Filter::*member) {
    return new IdBox(name, [&session, member](const IdBox::Ids& ids) {
        Filter filter = session.opened().baselineFilter();
        filter.*member = ids;
        session.opened().setBaselineFilter(filter);
    });
}

} // namespace

ComparePage::ComparePage(Session& session)
    : PageWidget(session),
      m_path(new PathField("baselinePath", Text::tr("A profile's folder or file"), PathField::Target::Folder)),
      m_runs(new RunBox("baselineRuns", Text::tr("The baseline's run"), session.notebook(),
                        [&session](const QString& run) {
                            session.opened().openBaseline(QString(session.opened().baselinePath()), run);
                        })),
      m_ranks(makeIdBox(session, "baselineRanks", &Filter::ranks)),
      m_steps(makeIdBox(session, "baselineSteps", &Filter::steps)),
      m_itself(
          makeButton("baselineItself", Text::tr("This profile"), [&session] { session.opened().useAsBaseline({}); })),
      m_hint(new Hint("compareHint")), m_changes(new ChangesTab(session)), m_gate(new GateTab(session)) {
    QList<QWidget*> controls{withText(new QLabel, Text::tr("Baseline")), m_path, m_runs, m_ranks, m_steps, m_itself};
    for (const auto part : {&StepTime::compute, &StepTime::idle}) {
        const bool ofCompute = part == &StepTime::compute;
        QPushButton* button = makeButton(
            ofCompute ? "slowestRank" : "idlestRank",
            ofCompute ? Text::tr("Slowest vs fastest rank") : Text::tr("Idlest vs busiest rank"), [&session, part] {
                const auto ranks = *extremeRanks(session.wholeData()->profile(), session.filter(), part);
                const Filter candidate{{ranks.second}, session.filter().steps};
                session.go(Page::Compare, candidate);
                session.opened().useAsBaseline({{ranks.first}, candidate.steps});
            });
        controls << m_extremes.emplace_back(button, part).first;
    }
    auto* suite = new SuiteTab(session);
    m_tabs = makeTabs(
        "compareTabs",
        {{inFrame(m_changes), Text::tr("Changes")}, {inFrame(m_gate), Text::tr("Gate")}, {suite, Text::tr("Suite")}});
    m_tabs->setCornerWidget(new TokensBar(session, [this, &session](const GivenTokens& tokens) {
        session.setGivenTokens(tokens);
        m_changes->setTokens(tokens);
        m_gate->setTokens(tokens);
    }));
    layOutWithControls(this, controls, m_tabs)->insertWidget(1, m_hint);
    connect(suite, &SuiteTab::caseOpened, this, [this] { m_tabs->setCurrentIndex(0); });
    connect(m_path, &QLineEdit::editingFinished, this, [this, &session] {
        if (m_path->text().isEmpty() && m_path->isModified())
            session.opened().closeBaseline();
        else if (!m_path->text().isEmpty() && m_path->text() != session.opened().baselinePath())
            session.opened().openBaseline(m_path->text());
    });
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &ComparePage::showState);
    connect(&session.opened(), &OpenProfile::loadStateChanged, this, &ComparePage::showState);
    keepTranslated(this, [this] { showState(); });
}

void ComparePage::showState() {
    const Session& state = session();
    const Profile none;
    const Profile& baseline = state.opened().baseline() ? state.opened().baseline()->profile() : none;
    if (!m_path->hasFocus())
        m_path->setText(state.opened().baselinePath());
    m_runs->setRuns(baseline);
    m_runs->setVisible(baseline.runs.size() > 1);
    m_ranks->setIds(baseline.rankIds(), state.opened().baselineFilter().ranks, Text::tr("All ranks"),
                    Text::tr("Rank %1"));
    m_steps->setIds(baseline.steps(), state.opened().baselineFilter().steps, Text::tr("All steps"),
                    Text::tr("Step %1"));
    m_itself->setEnabled(state.isComplete());
    for (const auto& [button, part] : m_extremes)
        button->setVisible(isVisible() && state.isComplete() &&
                           extremeRanks(state.wholeData()->profile(), state.filter(), part));
    m_changes->setVisible(state.opened().canCompare());
    m_gate->setVisible(state.opened().canCompare());
    m_hint->setHint(state.opened().canCompare() ? Text()
                    : state.opened().isLoadingBaseline() || state.opened().isLoading()
                        ? Text::tr("(loading…)")
                        : Text::tr("The open profile, with the toolbar's ranks and steps, is the candidate. Choose a "
                                   "baseline: another profile, a GPU trace, or other ranks or steps of this one."));
}

std::vector<PageWidget::Export> ComparePage::exports() {
    std::vector<Export> all = m_changes->exports();
    std::ranges::move(m_gate->exports(), std::back_inserter(all));
    return all;
}

} // namespace npulens
