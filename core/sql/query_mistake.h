#pragma once

#include "core/base/diagnostic.h"
#include "core/sql/sql_table.h"

#include <map>

namespace npulens {

/// Something is wrong with the text of a query.
class QueryMistake : public UsageError {
public:
    QueryMistake(const Text& cause, const Text& nextStep, qsizetype position = -1, bool isOfColumn = false)
        : UsageError("wrong-query", {}, cause, nextStep), m_position(position), m_isOfColumn(isOfColumn) {}

    /// An index into the query, or -1.
    qsizetype position() const { return m_position; }
    /// Whether it names a column that its tables lack.
    bool isOfColumn() const { return m_isOfColumn; }

private:
    qsizetype m_position;
    bool m_isOfColumn;
};

QueryMistake refusalToWrite();
/// SQLite's `message`, with its place and the nearest name. `tables` are those that the query has named.
QueryMistake explainMistake(const QString& message, const QString& sql, qsizetype position,
                            const std::map<QString, SqlTable>& tables, const std::function<QStringList()>& tableNames);

/// The functions that queries on profiles most often need.
const QStringList& usualSqlFunctions();

} // namespace npulens
