#pragma once

#include "core/io/database.h"

#include <span>

namespace npulens {

/// Fills KernelTable::recorded from a profiler database.
class DatabaseColumns {
public:
    /// The kernels that a row of a table describes.
    using KernelsOfRow = std::function<std::span<const qsizetype>(const SqlRow&)>;

    DatabaseColumns(const Database& database, const DatabaseStrings& texts, StringPool& strings, KernelTable& kernels)
        : m_database(database), m_texts(texts), m_strings(strings), m_kernels(kernels) {}

    /// Keeps the columns of `table` that the model has no field for. The rows passed to `kernelsOf` begin with the
    /// columns `keys`. If `only` is not empty, just those columns are kept.
    void readTable(const QString& table, const QStringList& keys, const KernelsOfRow& kernelsOf,
                   const QStringList& only = {});
    /// Takes a row of globalTaskId, name and value. Replays share an id; their counters come in the order of `rows`.
    void addCounter(const SqlRow& row, std::span<const qsizetype> rows);

private:
    enum class Content : std::uint8_t { Plain, Time, Id, TextId, DataType };
    struct Target {
        RecordedColumn* column = nullptr;
        Content content = Content::Plain;
    };

    RecordedValue valueOf(const SqlRow& row, int column, Content content);

    const Database& m_database;
    const DatabaseStrings& m_texts;
    StringPool& m_strings;
    KernelTable& m_kernels;
    QHash<qint64, Target> m_counters;
    QHash<qint64, StringId> m_dataTypes;
};

} // namespace npulens
