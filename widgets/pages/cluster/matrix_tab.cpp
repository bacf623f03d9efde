#include "widgets/pages/cluster/matrix_tab.h"

#include "widgets/common/heat_map_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/cluster/selection_bar.h"
#include "widgets/state/ui_language.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace npulens {
namespace {

auto slowLinksSoFar(const Advice* advice) {
    const Advice none;
    return slowLinksOf(advice != nullptr ? *advice : none);
}

} // namespace

MatrixTab::MatrixTab(ClusterState& state)
    : ClusterTab(state), m_metric(new QComboBox), m_whyEmpty(new QLabel), m_map(new HeatMapView),
      m_links(new TablePane("links")), m_operators(new TablePane("linkOperators")),
      m_operatorsJob(new ViewJob(session(), m_operators)) {
    named(m_metric, "metric", Text::tr("Metric"));
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_metric->addItems(QStringList(linkMetricCount, QString()));
    m_map->setObjectName("heatMap");
    m_whyEmpty->setTextFormat(Qt::PlainText);
    auto* zoomOut = withText(new QPushButton, Text::tr("Zoom out"));
    layOutWithControls(this, {new SelectionBar(state), m_metric, zoomOut, m_whyEmpty},
                       split("mapAndLinks", Qt::Horizontal, m_map,
                             split("linksAndOperators", Qt::Vertical, m_links, m_operators, {300, 220}), {560, 640}));
    constexpr int bandwidthColumn = 3;
    m_links->sortBy(bandwidthColumn, Qt::AscendingOrder);

    connect(&session(), &Session::adviceChanged, this, &MatrixTab::outdate);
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

Work<Table> MatrixTab::linkOperators() const {
    return [selection = state().selection(), chosen = m_chosen](const JobInputs& in) {
        const LinkMatrix matrix = linkMatrix(in.profile(), selection);
        const auto entry = chosen ? matrix.find(chosen->first, chosen->second) : std::nullopt;
        return linkOperatorTable(in.profile(),
                                 entry ? linksBehind(in.profile(), selection, matrix, *entry) : std::vector<LinkRef>());
    };
}

void MatrixTab::refresh() {
    for (int metric = 0; metric < linkMetricCount; ++metric)
        m_metric->setItemText(metric, shown(linkMetricTitle(static_cast<LinkMetric>(metric))));
    job().start(
        [selection = state().selection(),
         metric = static_cast<LinkMetric>(m_metric->currentIndex())](const JobInputs& in) {
            HeatMap map(in.profile(), linkMatrix(in.profile(), selection), metric, slowLinksSoFar(in.advice.get()));
            Table links = linkTable(in.profile(), map.matrix());
            return std::pair(std::move(map), std::move(links));
        },
        [this](std::pair<HeatMap, Table> made) { showMap(std::move(made.first), std::move(made.second)); });
}

void MatrixTab::showMap(HeatMap map, Table links) {
    m_shownSelection = state().selection();
    m_map->setMap(std::move(map));
    m_links->setTable(std::move(links));
    const LinkMatrix& matrix = m_map->map().matrix();
    m_whyEmpty->setText(matrix.entries.empty() ? shown(Text::tr("No link was recorded for this choice.")) : QString());

    std::optional<std::size_t> entry = m_chosen ? matrix.find(m_chosen->first, m_chosen->second) : std::nullopt;
    for (const auto& [source, target] : slowLinksSoFar(session().advice()))
        entry = entry ? entry : matrix.find({static_cast<std::int32_t>(source)}, {static_cast<std::int32_t>(target)});
    select(entry);
}

void MatrixTab::select(std::optional<std::size_t> entry) {
    const LinkMatrix& matrix = m_map->map().matrix();
    if (entry)
        m_chosen = {matrix.axis[matrix.entries[*entry].source].end, matrix.axis[matrix.entries[*entry].target].end};
    m_map->setSelectedEntry(entry);
    m_links->selectRow(entry);
    m_operatorsJob->start(
        [selection = m_shownSelection, matrix, entry](const JobInputs& in) {
            return entry ? linksBehind(in.profile(), selection, matrix, *entry) : std::vector<LinkRef>();
        },
        [this](std::vector<LinkRef> links) {
            m_behindChosen = std::move(links);
            m_operators->setTable(linkOperatorTable(profile(), m_behindChosen));
        });
}

} // namespace npulens
