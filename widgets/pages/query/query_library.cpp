#include "widgets/pages/query/query_library.h"

#include "core/base/format.h"
#include "core/sql/query_examples.h"
#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/state/preferences.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTabBar>
#include <QTreeWidget>

namespace npulens {
namespace {

constexpr int sqlRole = Qt::UserRole;

QWidget* stackedInColumn(const QList<QWidget*>& parts) {
    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    column->setContentsMargins(0, 4, 0, 4);
    for (QWidget* part : parts)
        column->addWidget(part, part->inherits("QAbstractItemView") ? 1 : 0);
    return whole;
}

QListWidget* makeQueryList(const char* name, const Text& spoken) {
    QListWidget* list = named(new QListWidget, name, spoken);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSpacing(2);
    return list;
}

/// Each has its label and its query.
void listQueries(QListWidget* list, const QStringList& labels, const QStringList& queries) {
    const auto isListed = [&](int row) {
        return list->item(row)->text() == labels[row] && list->item(row)->data(sqlRole) == queries[row];
    };
    int same = 0;
    while (same < list->count() && same < labels.size() && isListed(same))
        ++same;
    while (list->count() > same)
        delete list->takeItem(list->count() - 1);
    for (qsizetype row = same; row < labels.size(); ++row) {
        auto* item = new QListWidgetItem(labels[row]);
        item->setData(sqlRole, queries[row]);
        item->setToolTip(plainTooltip(elided(queries[row], 2000)));
        list->addItem(item);
    }
}

} // namespace

QueryLibrary::QueryLibrary()
    : m_store(preferences::queryFile()), m_search(makeSearchBox("querySchemaSearch", Text::tr("Find a column"))),
      m_tables(named(new QTreeWidget, "querySchema", Text::tr("Schema"))),
      m_saved(makeQueryList("querySaved", Text::tr("Saved"))),
      m_history(makeQueryList("queryHistory", Text::tr("History"))), m_problem(new Hint("queryStoreProblem")) {
    QTabWidget* tabs = makeTabs("queryLibrary", {{makeExamples(), Text::tr("Examples")},
                                                 {makeSchema(), Text::tr("Schema")},
                                                 {makeSaved(), Text::tr("Saved")},
                                                 {makeHistory(), Text::tr("History")}});
    // In a small window, arrows would hide the saved queries and the history.
    tabs->tabBar()->setUsesScrollButtons(false);
    connect(tabs, &QTabWidget::currentChanged, this, [this] { change(); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(tabs, 1);
    column->addWidget(m_problem);
}

QWidget* QueryLibrary::makeExamples() {
    QListWidget* list = m_examples = makeQueryList("queryExamples", Text::tr("Examples"));
    list->setWordWrap(true);
    list->setTextElideMode(Qt::ElideNone);
    auto* reading = new Hint("queryExampleReading");
    for (const QueryExample& example : queryExamples())
        (new QListWidgetItem(list))->setData(sqlRole, example.sql);
    const auto explain = [list, reading] {
        reading->setHint(list->currentRow() >= 0 ? queryExamples()[list->currentRow()].reading : Text());
    };
    list->setCurrentRow(0);
    keepTranslated(list, [list, explain] {
        for (int row = 0; row < list->count(); ++row)
            list->item(row)->setText(shown(queryExamples()[row].title));
        explain();
    });
    connect(list, &QListWidget::currentRowChanged, reading, explain);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(list, signal, this,
                [this](const QListWidgetItem* item) { Q_EMIT queryChosen(item->data(sqlRole).toString(), true); });
    return stackedInColumn({list, reading});
}

QWidget* QueryLibrary::makeSchema() {
    auto* meaning = new Hint("querySchemaMeaning");
    m_search->setMaximumWidth(QWIDGETSIZE_MAX);
    m_tables->setHeaderHidden(true);
    m_tables->setUniformRowHeights(true);
    m_tables->setExpandsOnDoubleClick(false);
    const auto explain = [this, meaning] {
        const QModelIndex chosen = m_tables->currentIndex();
        if (!chosen.isValid() || !chosen.parent().isValid()) {
            meaning->setHint(chosen.isValid() ? (*m_schema)[chosen.row()].help : Text());
            return;
        }
        const SqlColumn& column = (*m_schema)[chosen.parent().row()].columns[chosen.row()];
        meaning->setHint(Text::tr("%1: %2").arg(sqlTypeNames[static_cast<int>(column.type)]).arg(column.meaning));
    };
    keepTranslated(meaning, explain);
    connect(m_tables, &QTreeWidget::currentItemChanged, meaning, explain);
    connect(m_tables, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { Q_EMIT nameChosen(item->text(0)); });
    connect(m_search, &QLineEdit::textChanged, this, &QueryLibrary::filterSchema);
    return stackedInColumn({m_search, m_tables, meaning});
}

QWidget* QueryLibrary::makeSaved() {
    connect(m_saved, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { Q_EMIT queryChosen(item->data(sqlRole).toString(), true); });
    QPushButton* remove = makeButton("queryRemove", Text::tr("Remove"), [this] {
        if (const QListWidgetItem* item = m_saved->currentItem())
            change([this, name = item->text()] { m_store.remove(name); });
    });
    remove->setEnabled(false);
    connect(m_saved, &QListWidget::currentRowChanged, remove, [remove](int row) { remove->setEnabled(row >= 0); });
    return stackedInColumn({m_saved, remove});
}

QWidget* QueryLibrary::makeHistory() {
    // It does not run at once, since it may be one that had to be cancelled.
    connect(m_history, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { Q_EMIT queryChosen(item->data(sqlRole).toString(), false); });
    return stackedInColumn({m_history, makeButton("queryClearHistory", Text::tr("Clear the history"),
                                                  [this] { change([this] { m_store.clearHistory(); }); })});
}

void QueryLibrary::setSchema(std::shared_ptr<const QuerySchema> schema) {
    m_tables->setCurrentItem(nullptr);
    m_tables->clear();
    m_schema = std::move(schema);
    QList<QTreeWidgetItem*> items;
    for (const SchemaTable& table : *m_schema) {
        items << new QTreeWidgetItem(QStringList{table.name});
        for (const SqlColumn& column : table.columns)
            items.last()->addChild(new QTreeWidgetItem(QStringList{column.name}));
    }
    m_tables->addTopLevelItems(items);
    filterSchema();
}

void QueryLibrary::filterSchema() {
    const QString wanted = m_search->text().trimmed();
    for (int row = 0; row < m_tables->topLevelItemCount(); ++row) {
        QTreeWidgetItem* table = m_tables->topLevelItem(row);
        const bool fitsItself = table->text(0).contains(wanted, Qt::CaseInsensitive);
        bool hasFittingColumn = false;
        for (int at = 0; at < table->childCount(); ++at) {
            const bool fits = table->child(at)->text(0).contains(wanted, Qt::CaseInsensitive);
            table->child(at)->setHidden(!fits && !fitsItself);
            hasFittingColumn = hasFittingColumn || fits;
        }
        table->setHidden(!fitsItself && !hasFittingColumn);
        table->setExpanded(wanted.isEmpty() ? row == 0 : hasFittingColumn);
    }
}

void QueryLibrary::markExample(const QString& sql) {
    const auto example = std::ranges::find(queryExamples(), sql, &QueryExample::sql);
    m_examples->setCurrentRow(example != queryExamples().end() ? static_cast<int>(example - queryExamples().begin())
                                                               : -1);
}

void QueryLibrary::remember(const QString& sql) {
    change([&] { m_store.remember(sql); });
}

void QueryLibrary::save(const QString& sql) {
    const QString name =
        QInputDialog::getText(this, shown(Text::tr("Save the query")), shown(Text::tr("Name"))).simplified();
    if (!name.isEmpty())
        change([&] { m_store.save(name, sql); });
}

void QueryLibrary::showEvent(QShowEvent* /*event*/) {
    change();
}

void QueryLibrary::change(const std::function<void()>& act) {
    try {
        if (act)
            act();
        const QueryStore::Contents contents = m_store.read();
        QStringList beginnings;
        for (const QString& sql : contents.history)
            beginnings << elided(sql.simplified(), 200);
        listQueries(m_saved, contents.saved.keys(), contents.saved.values());
        listQueries(m_history, beginnings, contents.history);
        m_problem->setHint({});
    } catch (const Error& error) {
        m_problem->setHint(Text::lines({Text::literal(error.diagnostic().place()), error.diagnostic().message()}));
    }
}

} // namespace npulens
