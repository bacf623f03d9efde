#include "widgets/pages/memory/snapshot_view.h"

#include "core/catalog/catalog.h"
#include "core/workflows/run_analysis.h"
#include "widgets/common/controls.h"
#include "widgets/common/document_view.h"
#include "widgets/common/layouts.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/summary_area.h"
#include "widgets/common/table_pane.h"
#include "widgets/state/command_words.h"

#include <QComboBox>
#include <QSpinBox>

namespace npulens {
namespace {

const QString anyEvent = "event";

} // namespace

SnapshotView::SnapshotView(Session& session)
    : PageWidget(session), m_devices(named(new QComboBox, "snapshotDevice", Text::tr("Device"))),
      m_moments(named(new QComboBox, "snapshotMoment", Text::tr("Moment"))),
      m_event(named(new QSpinBox, "snapshotEvent", Text::tr("Event"))),
      m_words(new SummaryArea("snapshotSummary", "snapshotWords")), m_pictureTabs(makeTabs("snapshotPictures", {})),
      m_tableTabs(makeTabs("snapshotTables", {})),
      m_stack(
          named(new DocumentView(session, DocumentView::Rows::OfWholeProfile), "snapshotStack", Text::tr("Stack"))) {
    // Before it is refreshed: each device opens at its own most urgent moment.
    connect(m_devices, &QComboBox::activated, m_moments, &QComboBox::clear);
    for (QComboBox* box : {m_devices, m_moments}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(box, &QComboBox::activated, this, &PageWidget::outdate);
    }
    m_event->setKeyboardTracking(false);
    connect(m_event, &QSpinBox::valueChanged, this, &SnapshotView::showEventNumber);
    connect(m_tableTabs, &QTabWidget::currentChanged, this, [this] { showStack(std::nullopt); });
    connect(&session.opened(), &OpenProfile::changed, this, [this](OpenProfile::Change change) {
        if (change == OpenProfile::Change::Replaced) {
            m_devices->clear();
            m_moments->clear();
            m_pools.clear();
            m_data.reset();
            showView({});
            outdate();
        }
    });
    setFocusProxy(m_moments);
    m_stack->hide();

    QSplitter* below = split("snapshotTablesAndStack", Qt::Horizontal, m_tableTabs, m_stack, {7000, 3000});
    QSplitter* parts = split("snapshotPicturesAndTables", Qt::Vertical, m_pictureTabs, below, {5600, 4400});
    layOutWithControls(this, {m_devices, m_moments, m_event}, parts)->insertWidget(1, m_words);
}

DevicePool SnapshotView::chosenPool() const {
    return m_devices->currentIndex() >= 0 ? m_pools[m_devices->currentIndex()] : DevicePool();
}

void SnapshotView::fillChoices() {
    const QVariant device = m_devices->currentData();
    const QVariant moment = m_moments->currentData();
    m_devices->clear();
    m_moments->clear();
    m_data = session().wholeData();
    m_pools = devicePoolsOf(m_data->profile(), session().filter());
    if (m_pools.empty())
        return;
    const auto keyOf = [](DevicePool pool) { return QString("%1/%2").arg(pool.rank->id).arg(pool.history->device); };
    for (const DevicePool pool : m_pools)
        m_devices->addItem(shown(Text::list({deviceTitle(m_data->profile(), pool),
                                             pool.history->failures.empty() ? Text() : Text::tr("Out of memory")})),
                           keyOf(pool));
    const int kept = m_devices->findData(device);
    m_devices->setCurrentIndex(kept >= 0 ? kept : m_devices->findData(keyOf(mostUrgent(m_pools))));

    const PoolHistory& pool = *chosenPool().history;
    for (const auto& [word, title] :
         {std::pair("oom", Text::tr("Out of memory")), {"peak", Text::tr("Peak")}, {"end", Text::tr("Snapshot")}})
        if (momentCalled(word, pool))
            m_moments->addItem(shown(title), QString(word));
    if (pool.recordsBlocks)
        m_moments->addItem(shown(Text::tr("Event")), anyEvent);
    m_moments->setCurrentIndex(std::max(0, m_moments->findData(moment)));

    const QSignalBlocker quiet(m_event);
    m_event->setVisible(pool.recordsBlocks);
    m_event->setMaximum(static_cast<int>(pool.events));
    if (const auto known = momentCalled(m_moments->currentData().toString(), pool))
        m_event->setValue(static_cast<int>(*known));
}

Arguments SnapshotView::chosenArguments() const {
    Arguments arguments;
    if (const DevicePool pool = chosenPool(); pool.rank != nullptr) {
        const QString word = m_moments->currentData().toString();
        arguments.set(momentParameter(), word == anyEvent ? QString::number(m_event->value()) : word);
        arguments.set(deviceParameter(), QString::number(pool.history->device));
    }
    return arguments;
}

void SnapshotView::showEventNumber(Moment moment) {
    {
        const QSignalBlocker quiet(m_event);
        m_event->setValue(static_cast<int>(moment));
    }
    m_moments->setCurrentIndex(m_moments->findData(anyEvent));
    outdate();
}

void SnapshotView::refresh() {
    fillChoices();
    if (m_pools.empty()) {
        showView({.words = {whatToCapture(Need::Memory)}});
        return;
    }
    const DevicePool pool = chosenPool();
    const Moment moment = *momentCalled(chosenArguments().texts("at").first(), *pool.history);
    job().start(
        [data = m_data, all = m_pools, pool, moment](const JobInputs&) {
            PoolView view = viewPool(*data, pool, moment);
            view.tables.push_back({"devices", {deviceTable(all)}});
            return view;
        },
        [this](PoolView view) { showView(std::move(view)); });
}

void SnapshotView::showView(PoolView view) {
    m_view = std::move(view);
    m_words->setWords(Text::lines(m_view.words));
    fitWords();
    for (std::size_t index = 0; index < std::max(m_view.pictures.size(), m_pictures.size()); ++index) {
        if (index == m_pictures.size()) {
            PictureView* made = m_pictures.emplace_back(new PictureView);
            made->setObjectName("snapshotPicture" + QString::number(index));
            m_pictureTabs->addTab(made, {});
            connect(made, &PictureView::itemChosen, this, [this, index](std::size_t box) {
                if (const std::vector<Moment>& moments = m_view.pictures[index].moments; box < moments.size())
                    showEventNumber(moments[box]);
            });
        }
        const bool isUsed = index < m_view.pictures.size();
        if (isUsed)
            m_pictureTabs->setTabText(static_cast<int>(index), shown(m_view.pictures[index].picture->title));
        m_pictures[index]->setPicture(isUsed ? m_view.pictures[index].picture : std::make_shared<const Picture>());
        m_pictureTabs->setTabVisible(static_cast<int>(index), isUsed || m_view.pictures.empty());
    }
    m_pictureTabs->setVisible(!m_view.pictures.empty());

    for (std::size_t index = 0; index < m_view.tables.size(); ++index) {
        PoolTable& each = m_view.tables[index];
        if (index == m_tables.size()) {
            TablePane* made = m_tables.emplace_back(new TablePane(qPrintable("snapshot-" + each.name)));
            made->setTitleVisible(false);
            made->keepFiguresInSight();
            m_tableTabs->addTab(made, {});
            connect(made, &TablePane::rowSelected, this, [this, index](std::size_t row) {
                if (index < m_view.tables.size() && row < m_view.tables[index].content.stacks.size())
                    showStack(m_view.tables[index].content.stacks[row]);
            });
        }
        m_tableTabs->setTabText(static_cast<int>(index), shown(each.content.table.title));
        m_tableTabs->setTabVisible(static_cast<int>(index), index == 0 || !each.content.table.rows.empty());
        m_tables[index]->setTable(std::move(each.content.table));
    }
    m_tableTabs->setVisible(!m_view.tables.empty());
    showStack(std::nullopt);
}

void SnapshotView::showStack(std::optional<StackId> stack) {
    m_stack->setVisible(stack.has_value());
    m_stack->setContent([own = stack.value_or(StackId::None)](DocumentView::Writer& out) {
        return own != StackId::None ? out.place(own) : Html::element("p", "muted", out.words(Text::tr("(no stack)")));
    });
}

void SnapshotView::fitWords() {
    m_words->fitInto({width(), height() / 4});
}

void SnapshotView::resizeEvent(QResizeEvent* /*event*/) {
    fitWords();
}

std::vector<PageWidget::Export> SnapshotView::exports() {
    const auto of = [this](bool onlyInView) {
        return [this, onlyInView] {
            fillChoices();
            const auto inView = static_cast<std::size_t>(m_tableTabs->currentIndex());
            const QString name = inView < m_view.tables.size() ? m_view.tables[inView].name : "devices";
            return [arguments = chosenArguments(), table = onlyInView ? name : QString(),
                    rank = m_pools.empty() ? noId : chosenPool().rank->id](const JobInputs& in) {
                Context context = in.context();
                // The table of devices lists them all.
                if (table != "devices") {
                    context.arguments = arguments;
                    context.filter.ranks = {rank};
                }
                const Result result = runAnalysis(analysisCalled("memory"), context);
                return table.isEmpty() ? result : result.onlyTable(table);
            };
        };
    };
    return {resultExport(Text::tr("The table in view as CSV…"), "memory-table", csvFirst, of(true)),
            resultExport(Text::tr("The whole page…"), "memory-page",
                         {Format::Html, Format::Xlsx, Format::Json, Format::Markdown}, of(false))};
}

QStringList SnapshotView::command() const {
    Filter scope = session().filter();
    if (const DevicePool pool = chosenPool(); pool.rank != nullptr)
        scope.ranks = {pool.rank->id};
    return profileCommand("memory", session(), scope) + chosenArguments().words();
}

} // namespace npulens
