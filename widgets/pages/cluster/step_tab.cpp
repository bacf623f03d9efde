#include "widgets/pages/cluster/step_tab.h"

#include "widgets/common/bar_chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/state/ui_language.h"

#include <QComboBox>
#include <QLabel>

namespace npulens {

StepTab::StepTab(ClusterState& state)
    : ClusterTab(state), m_level(new QComboBox), m_order(new QComboBox), m_chart(new BarChartView),
      m_table(new TablePane("rankTimes")) {
    named(m_level, "stepLevel", Text::tr("Ranks or stages"));
    m_level->addItems(QStringList(2, QString()));
    named(m_order, "stepOrder", Text::tr("Sort by"));
    m_order->addItems(QStringList(stepOrderCount, QString()));
    m_chart->setObjectName("rankChart");
    for (QComboBox* box : {m_level, m_order}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(box, &QComboBox::activated, this, &StepTab::outdate);
    }
    layOutWithControls(
        this, {m_level, m_order, makeCaption(Text::tr("Click a rank to filter the other pages, and again to undo."))},
        split("rankChartAndTable", Qt::Vertical, m_chart, m_table, {300, 220}));
    connect(&session(), &Session::adviceChanged, this, &StepTab::outdate);
    connect(m_chart, &BarChartView::barClicked, this, &StepTab::choose);
    connect(m_table, &TablePane::rowOpened, this, &StepTab::choose);
}

StepOrder StepTab::order() const {
    return static_cast<StepOrder>(m_order->currentIndex());
}

void StepTab::choose(std::size_t bar) {
    const std::set<std::int64_t> ranks = m_chart->chart().bars[bar].filter->ranks;
    Filter filter = session().filter();
    filter.ranks = filter.ranks == ranks ? std::set<std::int64_t>() : ranks;
    session().go(Page::Cluster, filter);
}

void StepTab::refresh() {
    m_level->setItemText(0, shown(Text::tr("Ranks")));
    m_level->setItemText(1, shown(Text::tr("Stages")));
    for (int item = 0; item < stepOrderCount; ++item)
        m_order->setItemText(item, shown(Text::tr("Sort by: %1").arg(stepOrderTitle(static_cast<StepOrder>(item)))));
    job().start(
        [by = order()](const JobInputs& in) { return clusterStepTimes(in.profile(), in.filter, in.advice.get(), by); },
        [this](ClusterStepTimes all) { showTimes(std::move(all)); });
}

void StepTab::showTimes(ClusterStepTimes all) {
    m_level->setVisible(!all.stages.rows.empty());
    const bool byStage = !all.stages.rows.empty() && m_level->currentIndex() == 1;
    m_order->setEnabled(!byStage);
    m_chart->setChart(std::move(byStage ? all.stageChart : all.rankChart));
    m_table->setWhyEmpty(whatToCapture(Need::DeviceWork));
    m_table->setTable(std::move(byStage ? all.stages : all.ranks));
    m_chart->setMaximumHeight(std::max(m_chart->usefulHeightAt(width()), m_chart->minimumSizeHint().height()));

    const std::vector<BarChart::Bar>& bars = m_chart->chart().bars;
    const auto chosen = std::ranges::find_if(
        bars, [this](const BarChart::Bar& bar) { return bar.filter->ranks == session().filter().ranks; });
    if (chosen != bars.end()) {
        m_chart->setSelectedBar(chosen - bars.begin());
        m_table->selectRow(chosen - bars.begin());
    }
}

} // namespace npulens
