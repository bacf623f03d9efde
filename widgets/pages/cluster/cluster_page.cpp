#include "widgets/pages/cluster/cluster_page.h"

#include "core/derive/cluster/resolve.h"
#include "core/result/job_tables.h"
#include "widgets/common/document_view.h"
#include "widgets/common/layouts.h"
#include "widgets/pages/cluster/matrix_tab.h"
#include "widgets/pages/cluster/operations_tab.h"
#include "widgets/pages/cluster/step_tab.h"
#include "widgets/pages/cluster/types_tab.h"
#include "widgets/state/ui_language.h"

#include <QAbstractTextDocumentLayout>
#include <QTabWidget>

namespace npulens {

ClusterPage::ClusterPage(Session& session)
    : PageWidget(session), m_state(new ClusterState(session, this)), m_verdict(new DocumentView(session)),
      m_matrix(new MatrixTab(*m_state)), m_steps(new StepTab(*m_state)), m_operations(new OperationsTab(*m_state)),
      m_tabs(makeTabs("clusterTabs", {{m_matrix, Text::tr("Matrix")},
                                      {m_steps, Text::tr("Step time")},
                                      {m_operations, Text::tr("Groups and operators")},
                                      {new TypesTab(*m_state), Text::tr("Types across ranks")}})) {
    named(m_verdict, "verdict", Text::tr("Verdict"));
    connect(&session, &Session::adviceChanged, this, &PageWidget::outdate);
    connect(m_state, &ClusterState::operatorsWanted, this, [this] { m_tabs->setCurrentWidget(m_operations); });
    connect(m_state, &ClusterState::matrixWanted, this, [this] { m_tabs->setCurrentWidget(m_matrix); });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_verdict);
    layout->addWidget(m_tabs, 1);
    // The verdict takes the room that it needs, up to a share of the page.
    connect(
        m_verdict->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
        [this](const QSizeF& size) {
            m_verdict->setFixedHeight(std::min(static_cast<int>(size.height()) + 2, height() * 2 / 5));
        },
        Qt::QueuedConnection);
}

void ClusterPage::refresh() {
    const bool hasLinks = std::ranges::any_of(clusterOf(session().data()->profile()).groups,
                                              [](const CommunicationGroup& group) { return !group.links.empty(); });
    if (!hasLinks && m_tabs->currentWidget() == m_matrix)
        m_tabs->setCurrentWidget(m_steps);
    m_tabs->setTabEnabled(m_tabs->indexOf(m_matrix), hasLinks);
    m_verdict->setContent(
        [this](DocumentView::Writer& out) {
            const Advice* advice = session().advice();
            return advice != nullptr ? out.verdict(*advice, true) : out.words(session().whyNoAdvice());
        },
        true);
}

std::vector<PageWidget::Export> ClusterPage::exports() {
    const auto ofSelection = [this](Table (*make)(const Profile&, const ClusterSelection&)) {
        return [this, make] {
            return
                [make, selection = m_state->selection()](const JobInputs& in) { return make(in.profile(), selection); };
        };
    };
    const auto ofTimes = [this](Table ClusterStepTimes::*table) {
        return [this, table] {
            return [table, order = m_steps->order()](const JobInputs& in) {
                return clusterStepTimes(in.profile(), in.filter, in.requireAdvice().get(), order).*table;
            };
        };
    };
    const auto ofChosen = [this](Table (*make)(const Profile&, std::span<const OperationRef>)) {
        return [this, make] {
            return
                [make, chosen = m_operations->chosen()](const JobInputs& in) { return make(in.profile(), chosen(in)); };
        };
    };
    const auto links = [](const Profile& profile, const ClusterSelection& selection) {
        return linkTable(profile, linkMatrix(profile, selection));
    };
    const auto groups = [](const Profile& profile, const ClusterSelection& selection) {
        return communicationGroupTable(profile, selection.steps);
    };
    const auto operations = [](const Profile& profile, const ClusterSelection& selection) {
        return operationTable(profile, selectOperations(profile, selection));
    };
    const auto types = [](const JobInputs& in) { return typeSpreadTable(typeSpreads(in.profile(), in.filter.steps)); };
    return {csvExport(Text::tr("Links"), "links", ofSelection(links)),
            csvExport(Text::tr("Operators on the chosen link"), "link-operators",
                      [this] { return m_matrix->linkOperators(); }),
            csvExport(Text::tr("Step time by rank"), "rank-times", ofTimes(&ClusterStepTimes::ranks)),
            csvExport(Text::tr("Step time by stage"), "stage-times", ofTimes(&ClusterStepTimes::stages)),
            csvExport(Text::tr("Groups"), "groups", ofSelection(groups)),
            csvExport(Text::tr("Communication operators"), "communication", ofSelection(operations)),
            csvExport(Text::tr("Time by rank"), "calls", ofChosen(callTable)),
            csvExport(Text::tr("Packet sizes"), "packets", ofChosen(packetTable)),
            csvExport(Text::tr("Types across ranks"), "types", types)};
}

QStringList ClusterPage::command() const {
    // The verdict is among the findings, and always on all ranks.
    return profileCommand("advise", session(), Filter{.steps = session().filter().steps});
}

} // namespace npulens
