#include "widgets/pages/compare/changes_tab.h"

#include "widgets/common/bar_chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/compare/row_details.h"
#include "widgets/pages/compare/tokens_bar.h"

#include <QCheckBox>

namespace npulens {

ChangesTab::ChangesTab(Session& session)
    : PageWidget(session), m_summary(new QLabel), m_notes(new Hint("compareNotes")),
      m_groupBy(new GroupByBar("changeKeys", {GroupKey::Type})), m_stepChart(new BarChartView),
      m_largestChart(new BarChartView), m_linkPicture(new PictureView), m_details(new RowDetails(session)),
      m_setup(new TablePane("changedSetup")), m_showsPrivateValues(new QCheckBox) {
    m_linkPicture->setObjectName("changedLinkPicture");
    m_summary->setObjectName("compareSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setStyleSheet("font-weight: bold; font-size: 11pt; padding: 8px 6px 2px;");
    m_largestChart->setObjectName("changeChart");
    // Room to name each of its ten bars.
    m_largestChart->setMinimumHeight(fontMetrics().height() * 15);
    connect(m_groupBy, &GroupByBar::changed, this, &PageWidget::outdate);
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &PageWidget::outdate);

    connect(m_largestChart, &BarChartView::barClicked, this, [this](std::size_t bar) {
        if (m_comparison && bar < m_comparison->largestRows.size())
            goToRow(m_comparison->largestRows[bar]);
    });
    connect(m_stepChart, &BarChartView::barClicked, this, [this](std::size_t bar) {
        goToRow({&Comparison::step, bar});
    });

    auto* kernelTab = new QWidget;
    layOutWithControls(kernelTab, {m_groupBy}, addPane("changedKernels", &Comparison::kernels));
    const auto optional = [this](QWidget* tab, Table Comparison::*table) {
        return m_optionalTabs.emplace_back(tab, table).first;
    };
    QWidget* setupTab = optional(makeSetupTab(), &Comparison::setup);
    QWidget* passesTab = optional(addPane("changedPasses", &Comparison::passes), &Comparison::passes);
    QWidget* ranksTab = optional(addPane("changedRanks", &Comparison::ranks), &Comparison::ranks);
    QWidget* linksTab = optional(split("changedLinksAndPicture", Qt::Horizontal,
                                       addPane("changedLinks", &Comparison::links), m_linkPicture, {800, 480}),
                                 &Comparison::links);
    m_tabs =
        makeTabs("changeTabs",
                 {{setupTab, Text::tr("Set-up")},
                  {kernelTab, Text::tr("Kernels")},
                  {addPane("changedHostOperators", &Comparison::hostOperators), Text::tr("Host operators")},
                  {addPane("changedCommunication", &Comparison::communication), Text::tr("Communication")},
                  {addPane("changedStep", &Comparison::step), Text::tr("The step")},
                  {passesTab, Text::tr("Passes")},
                  {ranksTab, Text::tr("Ranks")},
                  {linksTab, Text::tr("Links")},
                  {addPane("changedCopies", &Comparison::copies), Text::tr("Copies")},
                  {addPane("changedMemory", &Comparison::memory), Text::tr("Peak memory")},
                  {addPane("changedMemoryOperators", &Comparison::memoryOperators), Text::tr("Memory by operator")},
                  {addPane("changedFindings", &Comparison::findings), Text::tr("Findings")}});
    m_tabs->setCurrentWidget(kernelTab);
    QSplitter* charts = split("changeCharts", Qt::Horizontal, m_stepChart, m_largestChart, {540, 740});
    // In a narrow window the step's chart would otherwise give up all the room.
    charts->setStretchFactor(1, 1);
    m_pictureTabs = makeTabs("changePictureTabs", {{charts, Text::tr("The largest changes")},
                                                   {m_details->timelines(), Text::tr("Both timelines")}});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_summary);
    column->addWidget(m_notes);
    column->addWidget(split("changeChartsAndTables", Qt::Vertical, m_pictureTabs,
                            split("changesAndDetails", Qt::Horizontal, m_tabs, m_details, {940, 340}), {290, 370}),
                      1);
}

TablePane* ChangesTab::addPane(const char* name, Table Comparison::*table) {
    auto* pane = new TablePane(name);
    pane->expectLongTables(session().jobs());
    m_tables.emplace_back(pane, table);
    connect(pane, &TablePane::rowSelected, this, [this, table](std::size_t row) { showDetails({table, row}); });
    connect(pane, &TablePane::rowOpened, this, [this, table] {
        if (m_comparison &&
            std::ranges::any_of(m_comparison->subjects, [table](const auto& each) { return each.first == table; }))
            m_pictureTabs->setCurrentWidget(m_details->timelines());
    });
    return pane;
}

QWidget* ChangesTab::makeSetupTab() {
    const Text text = Text::tr("Show hidden values in this table");
    withText(named(m_showsPrivateValues, "showPrivateValues", text), text);
    connect(m_showsPrivateValues, &QCheckBox::toggled, this, &ChangesTab::showSetup);
    auto* tab = new QWidget;
    layOutWithControls(tab, {m_showsPrivateValues}, m_setup);
    return tab;
}

void ChangesTab::setTokens(const GivenTokens& tokens) {
    m_tokens = tokens;
    outdate();
}

Work<Comparison> ChangesTab::prepare() const {
    return [keys = m_groupBy->keys(), tokens = m_tokens](const JobInputs& in) {
        return compare(in.sides(), keys, *in.settings, in.progress, tokens);
    };
}

void ChangesTab::refresh() {
    // It names rows of the sides as they were.
    m_comparison.reset();
    if (session().opened().canCompare())
        job().start(prepare(), [this](Comparison comparison) { showComparison(std::move(comparison)); });
}

void ChangesTab::showComparison(Comparison comparison) {
    m_summary->setText(shown(Text::sentences(comparison.summary)));
    m_summary->setVisible(!comparison.summary.empty());
    m_notes->setHint(Text::sentences(comparison.notes));
    m_stepChart->setVisible(!comparison.stepChart.bars.empty());
    m_stepChart->setChart(comparison.stepChart);
    m_largestChart->setChart(comparison.largestChart);
    for (const auto& [tab, table] : m_optionalTabs)
        m_tabs->setTabVisible(m_tabs->indexOf(tab), !(comparison.*table).rows.empty());
    m_linkPicture->setVisible(comparison.linkPicture != nullptr);
    if (comparison.linkPicture)
        m_linkPicture->setPicture(comparison.linkPicture);
    m_comparison = std::make_shared<const Comparison>(std::move(comparison));
    for (const auto& [pane, table] : m_tables)
        pane->shareTable({m_comparison, &((*m_comparison).*table)});
    showSetup();
    m_tables.front().first->selectRow(m_comparison->kernels.rows.empty() ? std::nullopt
                                                                         : std::optional<std::size_t>(0));
    showDetails({&Comparison::kernels, 0});
}

void ChangesTab::showSetup() {
    if (!m_comparison)
        return;
    const SetupChanges& changes = m_comparison->setupChanges;
    m_showsPrivateValues->setEnabled(std::ranges::any_of(changes.items, &SetupChanges::Item::isPrivate));
    m_setup->setTable(
        setupTable(changes, m_showsPrivateValues->isChecked() ? PrivateValues::Shown : PrivateValues::Hidden));
}

void ChangesTab::goToRow(Comparison::RowRef row) {
    for (const auto& [pane, table] : m_tables) {
        if (table != row.table || row.row >= pane->table().rows.size())
            continue;
        for (int tab = 0; tab < m_tabs->count(); ++tab)
            if (m_tabs->widget(tab)->isAncestorOf(pane))
                m_tabs->setCurrentIndex(tab);
        pane->selectRow(row.row);
        showDetails(row);
    }
}

void ChangesTab::showDetails(Comparison::RowRef row) {
    if (!m_comparison)
        return;
    const std::vector<Comparison::RowRef>& largest = m_comparison->largestRows;
    m_largestChart->setSelectedBar(static_cast<std::size_t>(std::ranges::find(largest, row) - largest.begin()));
    m_details->showRow(m_comparison, row);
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
