#include "widgets/pages/operators/kernels_tab.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/query/kernel_details.h"
#include "core/query/kernel_query.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/column_layout.h"
#include "widgets/common/group_by_bar.h"
#include "widgets/common/layouts.h"
#include "widgets/common/own_rule_dialog.h"
#include "widgets/common/share_delegate.h"
#include "widgets/common/table_actions.h"
#include "widgets/pages/operators/counter_button.h"
#include "widgets/pages/operators/detail_pane.h"
#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTreeView>

namespace npulens {
namespace {

constexpr std::size_t chartBars = 8;
const std::set<std::string> aiCpuOnly{std::string(cores::aiCpu)};

Text remarksOn(const GroupTreeModel::Top& top, const Filter& filter) {
    std::vector<Text> remarks =
        top.all.kernels.empty() ? std::vector{whyNoKernels(*top.data, filter)} : queryOf(*top.data, filter).gaps;
    append(remarks, top.counters.gaps());
    for (const Diagnostic& problem : top.counters.problems())
        remarks.push_back(problem.cause);
    return Text::sentences(remarks);
}

} // namespace

KernelsTab::KernelsTab(Session& session)
    : PageWidget(session), m_model(new GroupTreeModel(this)), m_tree(new QTreeView),
      m_groupBy(new GroupByBar("operatorKeys", {GroupKey::Type, GroupKey::Stack, GroupKey::Dtype})),
      m_counters(new CounterButton(session, [this] { outdate(); })),
      m_aiCpuOnly(withText(new QCheckBox, Text::tr("AI CPU only"))), m_summary(new QLabel),
      m_showAll(withText(new QPushButton, Text::tr("Show all"))), m_chart(new BarChartView),
      m_details(new DetailPane(session)) {
    setUpTree();
    m_chart->setObjectName("topChart");
    connect(m_chart, &BarChartView::barClicked, this, [this](std::size_t bar) {
        select(m_model->indexOf({m_barKernels[bar], 1}));
    });

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(makeControls());
    column->addWidget(split("treeAndChart", Qt::Vertical, m_tree, m_chart, {420, 230}), 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(split("treeAndDetails", Qt::Horizontal, left, m_details, {840, 400}));
}

const std::vector<GroupKey>& KernelsTab::keys() const {
    return m_groupBy->keys();
}

const std::vector<CounterColumn>& KernelsTab::counters() const {
    return m_counters->columns();
}

QWidget* KernelsTab::makeControls() {
    m_aiCpuOnly->setObjectName("aiCpuOnly");
    m_summary->setObjectName("selectionSummary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_showAll->setObjectName("showAll");
    connect(m_groupBy, &GroupByBar::changed, this, &PageWidget::outdate);
    connect(m_aiCpuOnly, &QCheckBox::clicked, this, [this](bool checked) {
        Filter filter = session().filter();
        filter.cores = checked ? aiCpuOnly : std::set<std::string>();
        session().go(Page::Operators, filter);
    });
    connect(m_showAll, &QPushButton::clicked, this,
            [this] { session().go(Page::Operators, session().filter().scope()); });

    auto* controls = new QWidget;
    auto* grid = new QGridLayout(controls);
    grid->setContentsMargins(8, 6, 8, 6);
    grid->addWidget(m_groupBy, 0, 0, Qt::AlignLeft);
    grid->addWidget(m_counters, 0, 1);
    grid->addWidget(m_aiCpuOnly, 0, 2);
    grid->addWidget(m_summary, 1, 0, 1, 2);
    grid->addWidget(m_showAll, 1, 2);
    grid->setColumnStretch(0, 1);
    return controls;
}

void KernelsTab::setUpTree() {
    named(m_tree, "operatorTree", Text::tr("Operators"));
    m_tree->setModel(m_model);
    m_tree->setItemDelegate(new ShareDelegate(m_tree));
    m_tree->setUniformRowHeights(true);
    m_tree->setAlternatingRowColors(true);
    m_tree->setIconSize({9, 9});
    m_tree->setIndentation(14);
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->sortByColumn(GroupTreeModel::TotalColumn, Qt::DescendingOrder);
    m_tree->setSortingEnabled(true);
    QHeaderView* header = m_tree->header();
    const int numberWidth = fontMetrics().horizontalAdvance("000.00 ms") + 8;
    header->setStretchLastSection(false);
    header->setDefaultSectionSize(numberWidth);
    header->resizeSection(GroupTreeModel::LabelColumn, numberWidth * 7 / 2);
    header->resizeSection(GroupTreeModel::CountColumn, numberWidth * 3 / 4);
    ColumnLayout* columns = addTableActions(m_tree, header);
    columns->apply();
    connect(m_model, &QAbstractItemModel::modelReset, this, [header, columns] {
        // At the end they would be out of sight.
        for (int column = GroupTreeModel::firstCounterColumn(); column < header->count(); ++column) {
            header->moveSection(header->visualIndex(column),
                                GroupTreeModel::ShareColumn + 1 + column - GroupTreeModel::firstCounterColumn());
            header->resizeSection(column, header->sectionSizeHint(column));
        }
        columns->apply();
    });
    addNewRuleAction(session(), m_tree, [this] { return seedOfRow(); });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] { showCurrent(); });
}

void KernelsTab::collectExpanded(const QModelIndex& parent, std::vector<GroupTreeModel::Place>& places) const {
    for (int row = 0; row < m_model->rowCount(parent); ++row) {
        if (const QModelIndex index = m_model->index(row, 0, parent); m_tree->isExpanded(index)) {
            places.push_back(m_model->placeOf(index));
            collectExpanded(index, places);
        }
    }
}

Restore KernelsTab::snapshot() {
    if (!m_tree->currentIndex().isValid())
        return {};
    std::vector<GroupTreeModel::Place> expanded;
    collectExpanded({}, expanded);
    return [this, expanded, current = m_model->placeOf(m_tree->currentIndex())] {
        m_tree->collapseAll();
        for (const GroupTreeModel::Place& place : expanded)
            m_tree->expand(m_model->indexOf(place));
        select(m_model->indexOf(current));
    };
}

QStringList KernelsTab::command() const {
    QStringList words = profileCommand("ops", session())
                        << "--by" << keyNames(keys()).join(',') << kernelOptions(session().filter());
    for (const CounterColumn& column : m_model->counters().chosen())
        words << "--counter" << column.text();
    return words;
}

RuleSeed KernelsTab::seedOfRow() const {
    const Dataset& data = *m_model->dataset();
    const GroupTreeModel::Place place = m_model->placeOf(m_tree->currentIndex());
    Filter filter{.conditions = queryOf(data, session().filter()).conditions};
    if (session().filter().cores.size() == 1)
        filter = filter.narrowed(data, GroupKey::Core, place.example);
    std::vector<GroupKey> levels = keys();
    levels.resize(place.depth, GroupKey::Name);
    // A whole stack would no longer fit after any edit to a caller.
    std::ranges::replace(levels, GroupKey::Stack, GroupKey::Line);
    for (const GroupKey key : levels)
        if (!Condition::like(data, key, place.example).value.isEmpty())
            filter = filter.narrowed(data, key, place.example);
    return {shown(keyLabel(data, levels.front(), place.example)), conditionLine(filter.conditions)};
}

void KernelsTab::refresh() {
    if (std::ranges::any_of(counters(), [](const CounterColumn& column) { return needsAllColumns(column.counter); }))
        session().opened().requireAllColumns();
    job().start(
        [levels = keys(), wanted = counters()](const JobInputs& in) {
            GroupTreeModel::Top top(in.data, selectKernels(*in.data, in.filter), levels);
            top.counters = CounterFigures(*in.data, in.filter, wanted);
            const Text remarks = remarksOn(top, in.filter);
            const std::vector<Group> costliest = top.parts.costliest(chartBars);
            BarChart chart = groupChart(*in.data, Text::tr("Top operators"), costliest, levels.front(), {}, chartBars);
            std::vector<KernelRef> examples;
            std::ranges::transform(costliest, std::back_inserter(examples),
                                   [](const Group& group) { return group.first(); });
            return std::tuple(std::move(top), std::move(chart), std::move(examples), remarks);
        },
        [this](std::tuple<GroupTreeModel::Top, BarChart, std::vector<KernelRef>, Text> made) {
            m_remarks = std::get<3>(made);
            m_barKernels = std::move(std::get<2>(made));
            showKernels(std::move(std::get<0>(made)), std::move(std::get<1>(made)));
        });
}

void KernelsTab::showKernels(GroupTreeModel::Top top, BarChart chart) {
    const auto data = session().data();
    const Filter& filter = session().filter();
    const bool sameProfile = m_model->dataset() != nullptr &&
                             m_model->dataset()->profile().strings == data->profile().strings &&
                             m_shownTime == filter.time;
    m_shownTime = filter.time;
    const bool ledHere = std::exchange(m_shownConditions, filter.conditions) != filter.conditions;
    std::vector<GroupTreeModel::Place> expanded;
    std::optional<GroupTreeModel::Place> current;
    if (sameProfile && !ledHere) {
        collectExpanded({}, expanded);
        if (m_tree->currentIndex().isValid())
            current = m_model->placeOf(m_tree->currentIndex());
    }

    const int sorted = m_tree->header()->sortIndicatorSection();
    const bool losesSortedColumn =
        sorted >= GroupTreeModel::firstCounterColumn() && top.counters.chosen() != m_model->counters().chosen();
    if (losesSortedColumn)
        m_tree->sortByColumn(GroupTreeModel::TotalColumn, Qt::DescendingOrder);
    m_model->setKernels(std::move(top));
    m_chart->setChart(std::move(chart));
    describeSelection();
    for (const GroupTreeModel::Place& place : expanded)
        m_tree->expand(m_model->indexOf(place));

    QModelIndex selected = current ? m_model->indexOf(*current) : QModelIndex();
    if (!selected.isValid()) {
        // Where a link led to one group, open the tree as far as there is no choice.
        selected = m_model->index(0, 0, {});
        while (!filter.conditions.empty() && m_model->rowCount(selected.parent()) == 1 &&
               m_model->hasChildren(selected)) {
            m_tree->expand(selected);
            const QModelIndex child = m_model->index(0, 0, selected);
            if (m_model->isKernel(child) || m_model->rowCount(selected) > 1)
                break;
            selected = child;
        }
    }
    select(selected);
    if (!selected.isValid())
        showCurrent();
}

void KernelsTab::describeSelection() {
    const Dataset& data = *m_model->dataset();
    const Filter& filter = session().filter();
    const Statistics& all = m_model->group({}).statistics;
    std::vector<Text> conditions;
    for (const Condition& condition : filter.conditions)
        conditions.push_back(all.count > 0 && condition.op == Condition::Operator::Equal && condition.counter.isEmpty()
                                 ? keyLabel(data, condition.key, m_model->group({}).first())
                                 : Text::literal(condition.text()));
    const Text amount = Text::lines(
        {all.count == 0 ? Text() : Text::list({kernelCount(all.count), Text::literal(formatDuration(all.total))}),
         m_remarks});
    m_summary->setText(
        shown(conditions.empty() ? amount : Text::tr("Only %1: %2").arg(Text::list(conditions)).arg(amount)));
    m_aiCpuOnly->setChecked(filter.cores == aiCpuOnly);
    m_showAll->setEnabled(filter != filter.scope());
}

void KernelsTab::select(const QModelIndex& index) {
    m_tree->setCurrentIndex(index);
    m_tree->scrollTo(index);
}

void KernelsTab::showCurrent() {
    const QModelIndex current = m_tree->currentIndex();
    m_details->showGroup(m_model->group(current));
    std::optional<std::size_t> selectedBar;
    const auto& bars = m_chart->chart().bars;
    for (std::size_t bar = 0; current.isValid() && bar < bars.size(); ++bar)
        if (bars[bar].filter &&
            bars[bar].filter->conditions.back() ==
                Condition::like(*m_model->dataset(), keys().front(), m_model->group(current).first()))
            selectedBar = bar;
    m_chart->setSelectedBar(selectedBar);
}

} // namespace npulens
