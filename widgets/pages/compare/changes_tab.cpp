#include "widgets/pages/compare/changes_tab.h"

#include "widgets/common/bar_chart_view.h"
#include "widgets/common/controls.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/summary_area.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/compare/row_details.h"
#include "widgets/pages/compare/tokens_bar.h"

#include <QCheckBox>
#include <QStackedWidget>
#include <QTabBar>

namespace npulens {

namespace {

bool hasSubjects(const Comparison& comparison, Table Comparison::*table) {
    return std::ranges::any_of(comparison.subjects, [table](const auto& each) { return each.first == table; });
}

/// Empty for a table whose tab is left out when it has no rows.
Text whyNoChanges(Table Comparison::*table) {
    if (table == &Comparison::kernels || table == &Comparison::step)
        return whatToCapture(Need::Kernels);
    if (table == &Comparison::hostOperators)
        return Text::tr("To compare host operators, capture both sides with ProfilerActivity.CPU.");
    if (table == &Comparison::memory || table == &Comparison::memoryOperators)
        return Text::tr("To compare memory, capture both sides with profile_memory=True.");
    return table == &Comparison::findings ? Text::tr("Neither side has a finding.") : Text();
}

} // namespace

ChangesTab::ChangesTab(Session& session)
    : PageWidget(session), m_summary(new QLabel), m_notes(new SummaryArea("compareNotesArea", "compareNotes")),
      m_groupBy(new GroupByBar("changeKeys", {GroupKey::Type})), m_stepChart(new BarChartView),
      m_largestChart(new BarChartView), m_linkPicture(new PictureView), m_details(new RowDetails(session)),
      m_setup(new TablePane("changedSetup")), m_showsPrivateValues(new QCheckBox),
      m_tabs(named(new QTabBar, "changeTabs", Text::tr("Changes"))), m_tabPages(new QStackedWidget) {
    m_linkPicture->setObjectName("changedLinkPicture");
    m_summary->setObjectName("compareSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setStyleSheet("font-weight: bold; padding: 8px 6px 2px;");
    m_largestChart->setObjectName("changeChart");
    connect(m_groupBy, &GroupByBar::changed, this, &PageWidget::outdate);
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &PageWidget::outdate);

    connect(m_largestChart, &BarChartView::barClicked, this, [this](std::size_t bar) {
        if (m_comparison && bar < m_comparison->largestRows.size())
            goToRow(m_comparison->largestRows[bar]);
    });
    connect(m_stepChart, &BarChartView::barClicked, this, [this](std::size_t bar) {
        goToRow({&Comparison::step, bar});
    });

    addTableTabs();
    QSplitter* charts = split("changeCharts", Qt::Horizontal, m_stepChart, m_largestChart, {640, 640});
    m_pictureTabs = makeTabs("changePictureTabs", {{charts, Text::tr("Largest changes")},
                                                   {m_details->timelines(), Text::tr("Both timelines")},
                                                   {m_linkPicture, Text::tr("Links")}});
    // Room to name each of the ten largest changes.
    m_pictureTabs->setMinimumHeight(fontMetrics().height() * 15);
    QWidget* tables = inFrame(split("changesAndDetails", Qt::Horizontal, m_tabPages, m_details, {920, 360}));
    tables->layout()->setSpacing(0);
    static_cast<QBoxLayout*>(tables->layout())->insertWidget(0, m_tabs);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_summary);
    column->addWidget(m_notes);
    column->addWidget(split("changeChartsAndTables", Qt::Vertical, m_pictureTabs, tables, {290, 370}), 1);
}

void ChangesTab::addTableTabs() {
    const auto add = [this](const Text& title, Table Comparison::*table, QWidget* page) {
        m_tableOfTab.push_back(table);
        m_tabPages->addWidget(page);
        keepTranslated(m_tabs, [this, title, tab = m_tabs->addTab({})] { m_tabs->setTabText(tab, shown(title)); });
    };
    const auto addPlain = [&](const Text& title, Table Comparison::*table, const char* name) {
        TablePane* pane = addPane(name, table);
        pane->setTitleVisible(false);
        add(title, table, pane);
    };
    auto* kernelTab = new QWidget;
    TablePane* kernels = addPane("changedKernels", &Comparison::kernels);
    kernels->setTitleVisible(false);
    layOutWithControls(kernelTab, {m_groupBy}, kernels);
    add(Text::tr("Set-up"), &Comparison::setup, makeSetupTab());
    add(Text::tr("Kernels"), &Comparison::kernels, kernelTab);
    addPlain(Text::tr("Host operators"), &Comparison::hostOperators, "changedHostOperators");
    addPlain(Text::tr("Communication"), &Comparison::communication, "changedCommunication");
    addPlain(Text::tr("The step"), &Comparison::step, "changedStep");
    addPlain(Text::tr("Passes"), &Comparison::passes, "changedPasses");
    addPlain(Text::tr("Ranks"), &Comparison::ranks, "changedRanks");
    addPlain(Text::tr("Links"), &Comparison::links, "changedLinks");
    addPlain(Text::tr("Copies"), &Comparison::copies, "changedCopies");
    TablePane* peaks = addPane("changedMemory", &Comparison::memory);
    add(Text::tr("Memory"), &Comparison::memory,
        split("changedPeaksAndOperators", Qt::Vertical, peaks,
              addPane("changedMemoryOperators", &Comparison::memoryOperators), {400, 600}));
    addPlain(Text::tr("Findings"), &Comparison::findings, "changedFindings");
    m_tabs->setDocumentMode(true);
    m_tabs->setExpanding(false);
    connect(m_tabs, &QTabBar::currentChanged, this, &ChangesTab::showTableTab);
    m_tabs->setCurrentIndex(m_tabPages->indexOf(kernelTab));
}

void ChangesTab::showTableTab(int tab) {
    m_tabPages->setCurrentIndex(tab);
    if (!m_comparison)
        return;
    // Beside a table whose rows have no details, those of another table's row would mislead.
    m_details->setVisible(hasSubjects(*m_comparison, m_tableOfTab[tab]));
    if (m_tableOfTab[tab] == &Comparison::links && m_comparison->linkPicture)
        m_pictureTabs->setCurrentWidget(m_linkPicture);
}

TablePane* ChangesTab::addPane(const char* name, Table Comparison::*table) {
    auto* pane = new TablePane(name);
    keepTranslated(pane, [pane, table] { pane->setWhyEmpty(whyNoChanges(table)); });
    pane->expectLongTables(session().jobs());
    m_tables.emplace_back(pane, table);
    connect(pane, &TablePane::rowSelected, this, [this, table](std::size_t row) { showDetails({table, row}); });
    connect(pane, &TablePane::rowOpened, this, [this, table] {
        if (m_comparison && hasSubjects(*m_comparison, table))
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
    m_notes->setWords(Text::sentences(comparison.notes));
    fitNotes();
    m_stepChart->setVisible(!comparison.stepChart.bars.empty());
    m_stepChart->setChart(comparison.stepChart);
    m_largestChart->setChart(comparison.largestChart.bars.empty() ? BarChart{Text::tr("There is no change to list.")}
                                                                  : comparison.largestChart);
    for (int tab = 0; tab < m_tabs->count(); ++tab) {
        const bool isWanted =
            !(comparison.*m_tableOfTab[tab]).rows.empty() || !whyNoChanges(m_tableOfTab[tab]).isEmpty();
        // A call that changes nothing makes Qt 6.4 forget to close the gap that an earlier one left.
        if (isWanted != m_tabs->isTabVisible(tab))
            m_tabs->setTabVisible(tab, isWanted);
    }
    m_pictureTabs->setTabVisible(m_pictureTabs->indexOf(m_linkPicture), comparison.linkPicture != nullptr);
    if (comparison.linkPicture)
        m_linkPicture->setPicture(comparison.linkPicture);
    m_comparison = std::make_shared<const Comparison>(std::move(comparison));
    for (const auto& [pane, table] : m_tables)
        pane->shareTable({m_comparison, &((*m_comparison).*table)});
    showSetup();
    m_details->setVisible(hasSubjects(*m_comparison, m_tableOfTab[m_tabs->currentIndex()]));
    m_tables.front().first->selectRow(m_comparison->kernels.rows.empty() ? std::nullopt
                                                                         : std::optional<std::size_t>(0));
    showDetails({&Comparison::kernels, 0});
}

void ChangesTab::fitNotes() {
    m_notes->fitInto({width(), height() / 10});
}

void ChangesTab::resizeEvent(QResizeEvent* /*event*/) {
    fitNotes();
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
            if (m_tabPages->widget(tab)->isAncestorOf(pane))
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
