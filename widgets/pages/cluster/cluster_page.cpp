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
            return advice != nullptr ? out.verdict(*advice)
                                     : out.words(Text::tr("Advice follows when the stacks have loaded."));
        },
        true);
}

std::vector<PageWidget::Export> ClusterPage::exports() {
    const auto ofProfile = [](auto make) { return [make](const Dataset& data) { return make(data.profile()); }; };
    const std::vector<std::tuple<Text, QString, std::function<Table(const Dataset&)>>> tables{
        {Text::tr("Links"), "links",
         ofProfile([this](const Profile& p) { return linkTable(p, linkMatrix(p, m_state->selection())); })},
        {Text::tr("Operators on the chosen link"), "link-operators",
         [this](const Dataset&) { return m_matrix->linkOperators(); }},
        {Text::tr("Step time of ranks"), "rank-times", [this](const Dataset&) { return m_steps->times().ranks; }},
        {Text::tr("Step time of stages"), "stage-times", [this](const Dataset&) { return m_steps->times().stages; }},
        {Text::tr("Groups"), "groups",
         ofProfile([this](const Profile& p) { return communicationGroupTable(p, m_state->selection().steps); })},
        {Text::tr("Communication operators"), "communication",
         ofProfile([this](const Profile& p) { return operationTable(p, selectOperations(p, m_state->selection())); })},
        {Text::tr("Time of each rank"), "calls",
         ofProfile([this](const Profile& p) { return callTable(p, m_operations->chosen()); })},
        {Text::tr("Packet sizes"), "packets",
         ofProfile([this](const Profile& p) { return packetTable(p, m_operations->chosen()); })},
        {Text::tr("Types across ranks"), "types",
         ofProfile([this](const Profile& p) { return typeSpreadTable(typeSpreads(p, session().filter().steps)); })},
    };
    std::vector<Export> all;
    all.reserve(tables.size());
    for (const auto& [title, name, table] : tables)
        all.push_back(csvExport(title, name, table));
    return all;
}

QStringList ClusterPage::command() const {
    // The verdict is among the findings, and always on all ranks.
    return profileCommand("advise", session(), Filter{.steps = session().filter().steps});
}

} // namespace npulens
