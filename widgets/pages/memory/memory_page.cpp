#include "widgets/pages/memory/memory_page.h"

#include "core/analyses/capture_advice.h"
#include "core/analyses/memory/block_places.h"
#include "widgets/common/controls.h"
#include "widgets/common/document_view.h"
#include "widgets/common/id_box.h"
#include "widgets/common/layouts.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/memory/memory_chart.h"
#include "widgets/pages/memory/snapshot_view.h"
#include "widgets/state/ui_language.h"

namespace npulens {
namespace {

Text componentTitle(const ComponentMemory& component, bool withDevice) {
    const std::map<QString, Text> meanings{{"PTA", Text::tr("PyTorch")},
                                           {"GE", Text::tr("graph engine")},
                                           {"PTA+GE", Text::tr("both allocators")},
                                           {"MindSpore+GE", Text::tr("both allocators")},
                                           {"APP", Text::tr("whole process")}};
    const Text name = meanings.contains(component.name)
                          ? Text::tr("%1 (%2)").arg(component.name).arg(meanings.at(component.name))
                          : Text::literal(component.name);
    return Text::list({Text::literal(withDevice ? "NPU " + QString::number(component.device) : QString()), name});
}

} // namespace

struct MemoryPage::Tables {
    std::shared_ptr<const MemoryBlocks> blocks;
    BlockTable alive;
    std::array<Table, 2> byPlace;
    BlockTable kept;
    Table modules;
};

MemoryPage::MemoryPage(Session& session)
    : PageWidget(session), m_rankBox(new RankBox("memoryRank")), m_components(new QComboBox), m_legend(new QLabel),
      m_hint(new Hint("memoryHint")), m_chart(new MemoryChart(session)), m_alive(new TablePane("aliveBlocks")),
      m_byPhase(new TablePane("blocksByPhase")), m_byModule(new TablePane("blocksByModule")),
      m_kept(new TablePane("keptBlocks")), m_modules(new TablePane("moduleMemory")),
      m_stack(new DocumentView(session, DocumentView::Rows::OfWholeProfile)), m_snapshot(new SnapshotView(session)) {
    for (TablePane* pane : {m_alive, m_byPhase, m_byModule, m_kept, m_modules})
        pane->keepFiguresInSight();
    named(m_components, "memoryComponent", Text::tr("Component"));
    m_components->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_legend->setTextFormat(Qt::RichText);
    named(m_chart, "memoryChart", Text::tr("Memory"));
    named(m_stack, "blockStack", Text::tr("Stack"));
    setFocusProxy(m_chart);
    for (QComboBox* box : std::initializer_list<QComboBox*>{m_rankBox, m_components})
        connect(box, &QComboBox::activated, this, &PageWidget::outdate);
    connect(m_chart, &MemoryChart::momentChanged, this, &MemoryPage::showMoment);
    connect(m_alive, &TablePane::rowSelected, this, [this](std::size_t row) { showStack(m_aliveStacks, row); });
    connect(m_kept, &TablePane::rowSelected, this, [this](std::size_t row) { showStack(m_keptStacks, row); });

    QTabWidget* tabs = makeTabs("memoryTabs", {{m_alive, Text::tr("Live blocks")},
                                               {m_byPhase, Text::tr("By phase")},
                                               {m_byModule, Text::tr("By module")},
                                               {m_kept, Text::tr("Blocks never released")},
                                               {m_modules, Text::tr("CANN modules")}});
    QSplitter* below = split("blocksAndStack", Qt::Horizontal, tabs, m_stack, {7000, 3000});
    connect(tabs, &QTabWidget::currentChanged, this, [this] { showStack({}, std::nullopt); });
    m_body = new QWidget;
    layOutWithControls(m_body, QList<QWidget*>{m_rankBox, m_components} + rangeButtons(session, m_chart) << m_legend,
                       split("memoryAndBlocks", Qt::Vertical, m_chart, below, {400, 340}));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_hint, 0, Qt::AlignTop);
    column->addWidget(m_body, 1);
    column->addWidget(m_snapshot, 1);
    m_snapshot->hide();
    m_hint->setContentsMargins(10, 10, 10, 4);
}

void MemoryPage::fillComponents() {
    const QVariant chosen = m_components->currentData();
    m_components->clear();
    m_component = nullptr;
    if (m_rank == nullptr || m_rank->memory->components.empty())
        return;
    const std::vector<ComponentMemory>& all = m_rank->memory->components;
    const bool withDevice = all.front().device != all.back().device;
    for (const ComponentMemory& component : all)
        m_components->addItem(shown(componentTitle(component, withDevice)),
                              component.name + (withDevice ? QString::number(component.device) : QString()));
    const ComponentMemory* total = m_rank->memory->total();
    const int kept = m_components->findData(chosen);
    m_components->setCurrentIndex(kept >= 0 ? kept : total != nullptr ? static_cast<int>(total - all.data()) : 0);
    m_component = &all[m_components->currentIndex()];
}

bool MemoryPage::showsSnapshot() const {
    return session().wholeData() && isMemorySnapshot(session().wholeData()->profile());
}

void MemoryPage::followChoices() {
    const auto data = session().wholeData();
    const auto index = m_rankBox->refill(data->profile(), session().filter(),
                                         [](const Rank& rank) { return rank.memory && !rank.memory->snapshot; });
    const Rank* rank = index ? &data->profile().ranks[*index] : nullptr;
    if (rank != m_rank || data != m_data)
        m_blocks.reset();
    m_data = data;
    m_rank = rank;
    fillComponents();
    m_chart->setMemory(rank, m_component);
}

void MemoryPage::refresh() {
    followChoices();
    const Rank* rank = m_rank;
    m_body->setVisible(rank != nullptr);
    m_snapshot->setVisible(showsSnapshot());
    setFocusProxy(showsSnapshot() ? static_cast<QWidget*>(m_snapshot) : m_chart);
    m_hint->setHint(!session().isComplete() ? Text::tr("(loading…)")
                    : showsSnapshot()       ? Text()
                    : rank == nullptr || rank->memory->total() == nullptr || rank->memory->blocks.empty()
                        ? whatToCaptureFor(session().wholeData()->profile(), Need::Memory)
                        : Text());
    auto* tabs = findChild<QTabWidget*>("memoryTabs");
    tabs->setTabVisible(tabs->indexOf(m_modules), !session().wholeData()->profile().isGpu());
    if (rank == nullptr) {
        for (TablePane* pane : {m_alive, m_byPhase, m_byModule, m_kept, m_modules})
            pane->setTable({});
        return;
    }
    m_legend->setText(legendMarkup(m_chart->legend()));
    m_keptIsCurrent = false;
    showMoment();
}

Work<MemoryPage::Tables> MemoryPage::prepare(bool withKept) const {
    if (m_rank == nullptr)
        return [](const JobInputs&) { return Tables(); };
    const Ns moment = m_chart->moment();
    // The pointers lead into `data`.
    return [data = m_data, rank = m_rank, component = m_component, known = m_blocks, scope = m_chart->scope(), moment,
            levels = m_chart->describe(moment), withKept](const JobInputs&) {
        Tables tables{known ? known : std::make_shared<const MemoryBlocks>(*data, *rank)};
        const AliveBlocks alive = blocksAlive(*data, *rank->memory, moment, component);
        tables.alive = tables.blocks->grouped(levels.isEmpty() ? Text::tr("Live blocks") : levels, alive);
        tables.byPlace = BlockPlaces(*data, *rank, *tables.blocks).split(alive);
        if (withKept)
            tables.kept = tables.blocks->neverReleased(scope);
        tables.modules = moduleMemoryTable(*rank->memory, scope, moment);
        return tables;
    };
}

void MemoryPage::showMoment() {
    job().start(prepare(!m_keptIsCurrent), [this](Tables tables) {
        m_blocks = std::move(tables.blocks);
        m_alive->setTable(std::move(tables.alive.table));
        m_aliveStacks = std::move(tables.alive.stacks);
        m_byPhase->setTable(std::move(tables.byPlace[0]));
        m_byModule->setTable(std::move(tables.byPlace[1]));
        if (!std::exchange(m_keptIsCurrent, true)) {
            m_kept->setTable(std::move(tables.kept.table));
            m_keptStacks = std::move(tables.kept.stacks);
        }
        m_modules->setTable(std::move(tables.modules));
        showStack({}, std::nullopt);
    });
}

void MemoryPage::showStack(const std::vector<StackId>& stacks, std::optional<std::size_t> row) {
    m_stack->setContent([stack = row ? std::optional(stacks[*row]) : std::nullopt](DocumentView::Writer& out) {
        if (stack && stack != StackId::None)
            return out.place(*stack);
        return Html::element(
            "p", "muted",
            out.words(
                stack
                    ? Text::tr("No operator with a stack could be found for these blocks. Stacks need with_stack=True.")
                    : Text::tr("Click the chart for the live blocks at that moment, and a row for its stack.")));
    });
}

std::vector<PageWidget::Export> MemoryPage::exports() {

    const auto of = [this](Table (*pick)(const Tables&)) {
        return [this, pick] {
            followChoices();
            return [make = prepare(true), pick](const JobInputs& in) { return pick(make(in)); };
        };
    };
    std::vector<Export> exports{
        csvExport(Text::tr("Live blocks"), "blocks-alive", of([](const Tables& all) { return all.alive.table; })),
        csvExport(Text::tr("Live, by phase"), "blocks-by-phase", of([](const Tables& all) { return all.byPlace[0]; })),
        csvExport(Text::tr("Live, by module"), "blocks-by-module",
                  of([](const Tables& all) { return all.byPlace[1]; })),
        csvExport(Text::tr("Blocks never released"), "blocks-never-released",
                  of([](const Tables& all) { return all.kept.table; })),
        csvExport(Text::tr("CANN modules"), "module-memory", of([](const Tables& all) { return all.modules; }))};
    for (Export& each : exports)
        each.isOffered = [this] { return !showsSnapshot(); };
    for (Export& each : m_snapshot->exports())
        exports.emplace_back(std::move(each)).isOffered = [this] { return showsSnapshot(); };
    return exports;
}

QStringList MemoryPage::command() const {
    return showsSnapshot() ? m_snapshot->command() : rankCommand("memory", session(), m_rankBox->chosen());
}

} // namespace npulens
