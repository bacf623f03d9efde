#include "widgets/pages/operators/kernels_tab.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/query/kernel_details.h"
#include "core/query/kernel_query.h"
#include "core/result/brief_cells.h"
#include "widgets/common/bar_chart_view.h"
#include "widgets/common/column_layout.h"
#include "widgets/common/communication_box.h"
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
#include <QResizeEvent>
#include <QSplitter>
#include <QTreeView>

#include <numeric>

namespace npulens {
namespace {

constexpr std::size_t chartBars = 8;
const std::set<std::string> aiCpuOnly{std::string(cores::aiCpu)};

Text figuresOf(const GroupTreeModel::Top& top) {
    const Statistics& all = top.all.statistics;
    const std::optional<Ns> perStep = top.average.of(top.all.kernels, all.total);
    return all.count == 0
               ? Text()
               : Text::list({kernelCount(all.count), Text::tr("%1 in total").arg(formatDuration(all.total)),
                             perStep
                                 ? Text::tr("%1 per step (%2)").arg(formatDuration(*perStep)).arg(top.average.basis())
                                 : Text()});
}

Text remarksOn(const GroupTreeModel::Top& top, const Filter& filter) {
    std::vector<Text> remarks =
        top.all.kernels.empty() ? std::vector{whyNoKernels(*top.data, filter)} : queryOf(*top.data, filter).gaps;
    remarks.push_back(top.average.remark());
    append(remarks, top.counters.gaps());
    for (const Diagnostic& problem : top.counters.problems())
        remarks.push_back(problem.cause);
    return Text::sentences(remarks);
}

} // namespace

KernelsTab::Bars::Bars(const Dataset& data, const Text& title, std::span<const Group> groups, GroupKey key)
    : chart(groupChart(data, title, groups, key, {}, chartBars)) {
    std::ranges::transform(groups, std::back_inserter(examples), &Group::first);
}

KernelsTab::KernelsTab(Session& session)
    : PageWidget(session), m_model(new GroupTreeModel(this)), m_tree(new QTreeView),
      m_groupBy(new GroupByBar("operatorKeys", {GroupKey::Type, GroupKey::Stack, GroupKey::Dtype})),
      m_counters(new CounterButton(session, [this] { outdate(); })),
      m_aiCpuOnly(withText(new QCheckBox, Text::tr("AI CPU only"))),
      m_communication(new CommunicationBox("hideCommunication", session)), m_summary(new QLabel),
      m_showAll(withText(new QPushButton, Text::tr("Show all"))), m_chart(new BarChartView),
      m_details(new DetailPane(session)) {
    setUpTree();
    m_chart->setObjectName("topChart");
    connect(m_chart, &BarChartView::barClicked, this, [this](std::size_t bar) {
        select(m_model->indexOf({m_barKernels[bar], m_charted.value_or(GroupTreeModel::Place()).depth + 1}));
    });

    auto* left = new QWidget;
    auto* column = new QVBoxLayout(left);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(makeControls());
    column->addWidget(split("treeAndChart", Qt::Vertical, m_tree, m_chart, {420, 230}), 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(split("treeAndDetails", Qt::Horizontal, left, m_details, {840, 350}));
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
    auto* lines = new QVBoxLayout(controls);
    lines->setContentsMargins(8, 6, 8, 6);
    lines->setSpacing(4);
    const auto addLine = [lines](const QList<QWidget*>& left, QWidget* right) {
        auto* line = new QHBoxLayout;
        line->setSpacing(12);
        lines->addLayout(line);
        for (QWidget* control : left)
            line->addWidget(control);
        line->addStretch();
        line->addWidget(right);
    };
    addLine({m_groupBy}, m_counters);
    addLine({m_communication, m_aiCpuOnly}, m_showAll);
    lines->addWidget(m_summary);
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
    m_tree->sortByColumn(GroupTreeModel::TotalColumn, Qt::DescendingOrder);
    m_tree->setSortingEnabled(true);
    QHeaderView* header = m_tree->header();
    const int numberWidth = fontMetrics().horizontalAdvance("000.00 ms") + 8;
    header->setStretchLastSection(false);
    header->setDefaultSectionSize(numberWidth);
    header->resizeSection(GroupTreeModel::LabelColumn, numberWidth * 7 / 2);
    header->resizeSection(GroupTreeModel::CountColumn, numberWidth * 3 / 4);
    header->resizeSection(GroupTreeModel::ShareColumn, numberWidth * 5 / 6);
    m_columns = addTableActions(m_tree, header);
    m_columns->apply();
    m_tree->viewport()->installEventFilter(this);
    connect(m_model, &QAbstractItemModel::modelReset, this, [this, header] {
        const int firstCounter = GroupTreeModel::firstCounterColumn();
        for (int column = firstCounter; column < header->count(); ++column)
            header->resizeSection(column, header->sectionSizeHint(column));
        // At the end, the counters would be out of sight.
        QList<int> order(header->count());
        std::iota(order.begin(), order.end(), 0);
        std::rotate(order.begin() + (GroupTreeModel::ShareColumn + 1), order.begin() + firstCounter, order.end());
        m_columns->setUsualOrder(order);
        m_columns->apply();
        fitLabelColumn();
    });
    addNewRuleAction(session(), m_tree, [this] { return seedOfRow(); });
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] { showCurrent(); });
}

/// The names get the room that whole columns of figures leave, unless the user has given them a width.
void KernelsTab::fitLabelColumn() {
    constexpr int figuresInSight = 4;
    const int unit = m_tree->header()->defaultSectionSize();
    int room = m_tree->viewport()->width();
    int figures = 0;
    for (const int column : m_columns->shownColumns().mid(1)) {
        const int left = room - m_tree->columnWidth(column);
        if (left < (figures++ < figuresInSight ? unit * 5 / 2 : unit * 7 / 2))
            break;
        room = left;
    }
    m_tree->setColumnWidth(GroupTreeModel::LabelColumn, room);
    m_columns->apply();
}

bool KernelsTab::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize &&
        static_cast<QResizeEvent*>(event)->size().width() != static_cast<QResizeEvent*>(event)->oldSize().width())
        fitLabelColumn();
    return PageWidget::eventFilter(watched, event);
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
            GroupTreeModel::Top top(in.data, in.filter, levels, wanted);
            const CommunicationShare share = communicationShareOf(*in.data, in.filter);
            const Text amount =
                Text::lines({figuresOf(top), Text::sentences({share.remark, remarksOn(top, in.filter)})});
            Bars bars(*in.data, Text::tr("Total time, grouped by %1").arg(keyTitle(levels.front())),
                      top.parts.costliest(chartBars), levels.front());
            return std::tuple(std::move(top), std::move(bars), share, amount);
        },
        [this](std::tuple<GroupTreeModel::Top, Bars, CommunicationShare, Text> made) {
            auto [top, bars, share, amount] = std::move(made);
            m_amount = amount;
            m_topBars = std::move(bars);
            m_communication->follow(session().filter(), share);
            showKernels(std::move(top));
        });
}

void KernelsTab::showKernels(GroupTreeModel::Top top) {
    const auto data = session().data();
    const Filter& filter = session().filter();
    const bool sameProfile = m_model->dataset() != nullptr &&
                             m_model->dataset()->profile().strings == data->profile().strings &&
                             m_shownTime == filter.time;
    m_shownTime = filter.time;
    const std::vector<Condition> conditions = withCommunicationHidden(filter, false).conditions;
    const bool ledHere = std::exchange(m_shownConditions, conditions) != conditions;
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
    if (losesSortedColumn || (sorted == GroupTreeModel::PerStepColumn && !top.average.hasSteps()))
        m_tree->sortByColumn(GroupTreeModel::TotalColumn, Qt::DescendingOrder);
    m_model->setKernels(std::move(top));
    m_charted.reset();
    describeSelection();
    for (const GroupTreeModel::Place& place : expanded)
        m_tree->expand(m_model->indexOf(place));

    QModelIndex selected = current ? m_model->indexOf(*current) : QModelIndex();
    if (!selected.isValid()) {
        // Where a link led to one group, open the tree as far as there is no choice.
        selected = m_model->index(0, 0, {});
        while (!conditions.empty() && m_model->rowCount(selected.parent()) == 1 && m_model->hasChildren(selected)) {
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
    const Filter narrowing = withCommunicationHidden(filter, false);
    for (const Condition& condition : narrowing.conditions)
        conditions.push_back(all.count > 0 && condition.op == Condition::Operator::Equal && condition.counter.isEmpty()
                                 ? keyLabel(data, condition.key, m_model->group({}).first())
                                 : Text::literal(condition.text()));
    m_summary->setText(
        shown(conditions.empty() ? m_amount : Text::tr("Only %1: %2").arg(Text::list(conditions)).arg(m_amount)));
    m_aiCpuOnly->setChecked(filter.cores == aiCpuOnly);
    m_aiCpuOnly->setVisible(!data.profile().isGpu());
    m_showAll->setEnabled(filter != filter.scope());
}

void KernelsTab::select(const QModelIndex& index) {
    m_tree->setCurrentIndex(index);
    m_tree->scrollTo(index);
}

void KernelsTab::showCurrent() {
    m_details->showGroup(m_model->group(m_tree->currentIndex()));
    chartCurrentLevel();
}

void KernelsTab::chartCurrentLevel() {
    if (m_model->dataset() == nullptr)
        return;
    QModelIndex row = m_tree->currentIndex();
    if (m_model->isKernel(row))
        row = row.parent();
    const Dataset& data = *m_model->dataset();
    const QModelIndex parent = row.parent();
    const GroupTreeModel::Place place = parent.isValid() ? m_model->placeOf(parent) : GroupTreeModel::Place();
    if (!m_charted || m_charted->example != place.example || m_charted->depth != place.depth) {
        m_charted = place;
        Bars bars = m_topBars;
        if (parent.isValid()) {
            const GroupKey key = m_model->keys()[place.depth];
            const QString above =
                briefKernelName(shown(keyLabel(data, m_model->keys()[place.depth - 1], place.example)));
            bars = {data, Text::tr("%1: %2").arg(above).arg(Text::tr("Total time, grouped by %1").arg(keyTitle(key))),
                    m_model->costliestBelow(parent, chartBars), key};
        }
        m_barKernels = std::move(bars.examples);
        m_chart->setChart(std::move(bars.chart));
    }
    const auto bar = row.isValid() ? std::ranges::find(m_barKernels, m_model->group(row).first()) : m_barKernels.end();
    m_chart->setSelectedBar(bar != m_barKernels.end() ? std::optional<std::size_t>(bar - m_barKernels.begin())
                                                      : std::nullopt);
}

} // namespace npulens
