#include "widgets/pages/cluster/matrix_tab.h"

#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/cluster/heat_map_view.h"
#include "widgets/pages/cluster/selection_bar.h"
#include "widgets/state/ui_language.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace npulens {

MatrixTab::MatrixTab(ClusterState& state)
    : ClusterTab(state), m_metric(new QComboBox), m_whyEmpty(new QLabel), m_map(new HeatMapView),
      m_links(new TablePane("links")), m_operators(new TablePane("linkOperators")) {
    named(m_metric, "metric", Text::tr("Metric"));
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_metric->addItems(QStringList(linkMetricCount, QString()));
    m_map->setObjectName("heatMap");
    m_whyEmpty->setTextFormat(Qt::PlainText);
    auto* zoomOut = withText(new QPushButton, Text::tr("Zoom out"));
    layOutWithControls(this, {new SelectionBar(state), m_metric, zoomOut, m_whyEmpty},
                       split("mapAndLinks", Qt::Horizontal, m_map,
                             split("linksAndOperators", Qt::Vertical, m_links, m_operators, {300, 220}), {720, 540}));
    constexpr int bandwidthColumn = 3;
    m_links->sortBy(bandwidthColumn, Qt::AscendingOrder);

    connect(m_metric, &QComboBox::activated, this, &MatrixTab::outdate);
    connect(zoomOut, &QPushButton::clicked, m_map, &HeatMapView::zoomOut);
    connect(m_map, &HeatMapView::entryClicked, this, &MatrixTab::select);
    connect(m_links, &TablePane::rowSelected, this, &MatrixTab::select);
    connect(m_links, &TablePane::rowOpened, m_map, &HeatMapView::zoomTo);
    connect(m_operators, &TablePane::rowOpened, this, [this, &state](std::size_t row) {
        const LinkRef chosen = m_behindChosen[row];
        state.choose(chosen.group, chosen.link->example != StringId::None ? chosen.link->example : chosen.link->row);
        Q_EMIT state.operatorsWanted();
    });
}

std::optional<std::size_t> MatrixTab::chosenEntry(const LinkMatrix& matrix) const {
    return m_chosen ? matrix.find(m_chosen->first, m_chosen->second) : std::nullopt;
}

Table MatrixTab::linkOperators() const {
    const LinkMatrix matrix = linkMatrix(profile(), state().selection());
    const auto entry = chosenEntry(matrix);
    return linkOperatorTable(profile(), entry ? linksBehind(profile(), state().selection(), matrix, *entry)
                                              : std::vector<LinkRef>());
}

void MatrixTab::refresh() {
    for (int metric = 0; metric < linkMetricCount; ++metric)
        m_metric->setItemText(metric, shown(linkMetricTitle(static_cast<LinkMetric>(metric))));
    const auto slowLinks = slowLinksOf(session().advice() != nullptr ? *session().advice() : Advice());
    m_map->setMap({profile(), linkMatrix(profile(), state().selection()),
                   static_cast<LinkMetric>(m_metric->currentIndex()), slowLinks});
    const LinkMatrix& matrix = m_map->map().matrix();
    m_links->setTable(linkTable(profile(), matrix));
    m_whyEmpty->setText(matrix.entries.empty() ? shown(Text::tr("No link was recorded for this choice.")) : QString());

    std::optional<std::size_t> entry = chosenEntry(matrix);
    for (const auto& [source, target] : slowLinks)
        entry = entry ? entry : matrix.find({static_cast<std::int32_t>(source)}, {static_cast<std::int32_t>(target)});
    select(entry);
}

void MatrixTab::select(std::optional<std::size_t> entry) {
    const LinkMatrix& matrix = m_map->map().matrix();
    m_behindChosen.clear();
    if (entry) {
        m_chosen = {matrix.axis[matrix.entries[*entry].source].end, matrix.axis[matrix.entries[*entry].target].end};
        m_behindChosen = linksBehind(profile(), state().selection(), matrix, *entry);
    }
    m_map->setSelectedEntry(entry);
    m_links->selectRow(entry);
    m_operators->setTable(linkOperatorTable(profile(), m_behindChosen));
}

} // namespace npulens
