#include "widgets/pages/compare/changes_tab.h"

#include "widgets/common/bar_chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/table_pane.h"

namespace npulens {

ChangesTab::ChangesTab(Session& session)
    : PageWidget(session), m_summary(new QLabel), m_notes(new Hint("compareNotes")),
      m_groupBy(new GroupByBar("changeKeys", {GroupKey::Type})), m_stepChart(new BarChartView),
      m_kernelChart(new BarChartView), m_histograms{new BarChartView, new BarChartView},
      m_linkPicture(new PictureView) {
    m_linkPicture->setObjectName("changedLinkPicture");
    m_summary->setObjectName("compareSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setStyleSheet("font-weight: bold; font-size: 11pt; padding: 8px 6px 2px;");
    m_kernelChart->setObjectName("changeChart");
    // Room to name each of its ten bars.
    m_kernelChart->setMinimumHeight(fontMetrics().height() * 15);
    m_histograms[0]->setObjectName("baselineHistogram");
    connect(m_groupBy, &GroupByBar::changed, this, &PageWidget::outdate);
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &PageWidget::outdate);

    const auto pane = [this](const char* name, Table Comparison::*table) {
        return m_tables.emplace_back(new TablePane(name), table).first;
    };
    TablePane* kernels = pane("changedKernels", &Comparison::kernels);
    connect(kernels, &TablePane::rowSelected, this, &ChangesTab::showDistributions);
    connect(m_kernelChart, &BarChartView::barClicked, this, [this, kernels](std::size_t row) {
        kernels->selectRow(row);
        showDistributions(row);
    });
    QSplitter* histograms = split("histograms", Qt::Vertical, m_histograms[0], m_histograms[1], {200, 200});
    histograms->setStretchFactor(1, 1);
    QWidget* frame = inFrame(histograms);
    m_histogramsJob = new ViewJob(session, frame);
    auto* kernelTab = new QWidget;
    layOutWithControls(kernelTab, {m_groupBy},
                       split("changesAndHistograms", Qt::Horizontal, kernels, frame, {900, 380}));
    m_passesTab = pane("changedPasses", &Comparison::passes);
    m_ranksTab = pane("changedRanks", &Comparison::ranks);
    m_linksTab = split("changedLinksAndPicture", Qt::Horizontal, pane("changedLinks", &Comparison::links),
                       m_linkPicture, {800, 480});
    m_tabs = makeTabs("changeTabs",
                      {{kernelTab, Text::tr("Kernels")},
                       {pane("changedHostOperators", &Comparison::hostOperators), Text::tr("Host operators")},
                       {pane("changedCommunication", &Comparison::communication), Text::tr("Communication")},
                       {pane("changedStep", &Comparison::step), Text::tr("The step")},
                       {m_passesTab, Text::tr("Passes")},
                       {m_ranksTab, Text::tr("Ranks")},
                       {m_linksTab, Text::tr("Links")},
                       {pane("changedCopies", &Comparison::copies), Text::tr("Copies")},
                       {pane("changedMemory", &Comparison::memory), Text::tr("Peak memory")},
                       {pane("changedMemoryOperators", &Comparison::memoryOperators), Text::tr("Memory by operator")},
                       {pane("changedFindings", &Comparison::findings), Text::tr("Findings")}});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_summary);
    column->addWidget(m_notes);
    column->addWidget(split("changeChartsAndTables", Qt::Vertical,
                            split("changeCharts", Qt::Horizontal, m_stepChart, m_kernelChart, {540, 740}), m_tabs,
                            {240, 420}),
                      1);
}

Work<Comparison> ChangesTab::prepare() const {
    return [keys = m_groupBy->keys()](const JobInputs& in) {
        return compare(in.sides(), keys, *in.settings, in.progress);
    };
}

void ChangesTab::refresh() {
    // Its pairs name rows of the sides as they were.
    m_pairs.clear();
    if (session().opened().canCompare())
        job().start(prepare(), [this](Comparison comparison) { showComparison(std::move(comparison)); });
}

void ChangesTab::showComparison(Comparison comparison) {
    m_summary->setText(shown(Text::sentences(comparison.summary)));
    m_summary->setVisible(!comparison.summary.empty());
    m_notes->setHint(Text::sentences(comparison.notes));
    m_stepChart->setVisible(!comparison.stepChart.bars.empty());
    m_stepChart->setChart(comparison.stepChart);
    m_kernelChart->setChart(comparison.kernelChart);
    m_tabs->setTabVisible(m_tabs->indexOf(m_passesTab), !comparison.passes.rows.empty());
    m_tabs->setTabVisible(m_tabs->indexOf(m_ranksTab), !comparison.ranks.rows.empty());
    m_tabs->setTabVisible(m_tabs->indexOf(m_linksTab), !comparison.links.rows.empty());
    m_linkPicture->setVisible(comparison.linkPicture != nullptr);
    if (comparison.linkPicture)
        m_linkPicture->setPicture(comparison.linkPicture);
    m_pairs = std::move(comparison.kernelPairs);
    for (const auto& [pane, table] : m_tables)
        pane->setTable(std::move(comparison.*table));
    m_tables.front().first->selectRow(m_pairs.empty() ? std::nullopt : std::optional<std::size_t>(0));
    showDistributions(0);
}

void ChangesTab::showDistributions(std::size_t row) {
    m_kernelChart->setSelectedBar(row);
    m_histogramsJob->start(
        [pair = row < m_pairs.size() ? std::optional(m_pairs[row]) : std::nullopt](const JobInputs& in) {
            return pair ? distributions(in.sides(), *pair) : std::array<BarChart, 2>();
        },
        [this](const std::array<BarChart, 2>& charts) {
            for (std::size_t side = 0; side < 2; ++side)
                m_histograms[side]->setChart(charts[side]);
        });
}

std::vector<PageWidget::Export> ChangesTab::exports() {
    const auto changes = [this] {
        return [make = prepare()](const JobInputs& in) { return comparisonResult(in.sides(), make(in)); };
    };
    return {resultExport(Text::tr("Comparison as HTML…"), "comparison",
                         {Format::Html, Format::Markdown, Format::Csv, Format::Xlsx, Format::Json}, changes),
            resultExport(Text::tr("Comparison as Markdown…"), "changes",
                         {Format::Markdown, Format::Html, Format::Csv, Format::Xlsx, Format::Json}, changes),
            resultExport(Text::tr("%1 as CSV…").arg(Text::tr("Comparison")), "comparison-table", csvFirst, changes)};
}

QStringList ChangesTab::command() const {
    return comparingCommand("compare", session()) << "--by" << keyNames(m_groupBy->keys()).join(',');
}

} // namespace npulens
