#pragma once

#include "core/workflows/query_schema.h"

#include <QPlainTextEdit>

class QCompleter;
class QStringListModel;

namespace npulens {

/// The text of a query. It completes the names of tables, of the named tables' columns and of functions.
class QueryEditor : public QPlainTextEdit {
public:
    QueryEditor();

    void setSchema(std::shared_ptr<const QuerySchema> schema) { m_schema = std::move(schema); }
    /// Undo brings the earlier text back.
    void replaceQuery(const QString& sql);
    /// In quotes where SQL needs them.
    void insertName(const QString& name);
    /// Selects the word at that index.
    void pointAt(qsizetype position);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString wordBeforeCursor() const;
    QStringList knownWords() const;
    void offerWords();

    std::shared_ptr<const QuerySchema> m_schema = std::make_shared<const QuerySchema>();
    QStringListModel* m_words;
    QCompleter* m_completer;
};

} // namespace npulens
