#pragma once

#include "core/sql/query_store.h"
#include "core/workflows/query_schema.h"

#include <QWidget>

class QLineEdit;
class QListWidget;
class QTreeWidget;

namespace npulens {

class Hint;

/// Beside the editor: the examples, the schema, the saved queries and the history.
class QueryLibrary : public QWidget {
    Q_OBJECT

public:
    QueryLibrary();

    void setSchema(std::shared_ptr<const QuerySchema> schema);
    /// Chooses that example in the list, or none.
    void markExample(const QString& sql);
    void remember(const QString& sql);
    /// Asks for a name.
    void save(const QString& sql);

Q_SIGNALS:
    void queryChosen(const QString& sql, bool runs);
    void nameChosen(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeExamples();
    QWidget* makeSchema();
    QWidget* makeSaved();
    QWidget* makeHistory();
    void filterSchema();
    /// Then lists the store anew, since another window may have changed it. A failure is shown, and stops no query.
    void change(const std::function<void()>& act = {});

    QueryStore m_store;
    std::shared_ptr<const QuerySchema> m_schema = std::make_shared<const QuerySchema>();
    QLineEdit* m_search;
    QTreeWidget* m_tables;
    QListWidget* m_examples = nullptr;
    QListWidget* m_saved;
    QListWidget* m_history;
    Hint* m_problem;
};

} // namespace npulens
