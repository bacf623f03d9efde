#include "core/import/database/database_counters.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <set>

namespace npulens {
namespace {

/// Their values are string ids.
bool namesSeries(const QString& column) {
    static const QStringList columns{"type", "mode", "name", "eventName", "metric", "coreType"};
    return columns.contains(column);
}

const char* unitOfCounter(const QString& table, const QString& column) {
    static const QRegularExpression rate(
        "(?:[Bb]andwidth|[Tt]hroughput|ByteRate)$|^(?:read|write|readRate|writeRate|speed)$");
    static const QRegularExpression size("Bytes?$|^(?:ddr|hbm)$");
    if (column.contains("Latency"))
        return "ns";
    if (column.contains(rate) || table == "PCIE")
        return "B/s";
    if (column == "hitRate" || column == "usage")
        return "%";
    return column == "freq" ? "MHz" : column.contains(size) ? "B" : "";
}

class CounterTable {
public:
    CounterTable(const Database& database, QString table) : m_table(std::move(table)) {
        // The names go into a query.
        static const QRegularExpression plainName(R"(\A\w+\z)");
        for (const QString& column : database.columnsOf(m_table))
            if (column != "timestampNs" && column != "deviceId" && column.contains(plainName))
                (column.endsWith("Id") || namesSeries(column) ? m_keys : m_values) << column;
        std::vector<std::int64_t> key(m_keys.size() + 1);
        const auto firstValue = static_cast<int>(key.size()) + 1;
        database.forEachRow(
            m_table, QStringList{"timestampNs", "deviceId"} + m_keys + m_values, [&](const SqlRow& row) {
                const Ns time = row.integer(0).value_or(-1);
                if (!isPlausibleInterval(time, 0))
                    return;
                for (int column = 1; column < firstValue; ++column)
                    key[column - 1] = row.id(column);
                std::vector<Samples>& series = m_series.try_emplace(key, m_values.size()).first->second;
                for (int column = 0; column < m_values.size(); ++column)
                    if (const auto value = row.real(firstValue + column); value && std::isfinite(*value))
                        series[column].emplace_back(time, *value);
            });
    }

    /// A series is named as in "HBM 0 read bandwidth".
    void moveTo(std::vector<RecordedCounter>& counters, const DatabaseStrings& text, StringPool& strings) {
        const auto intern = [&strings](const QString& words) { return strings.intern(words.toStdString()); };
        const QString family = QString(m_table).replace('_', ' ');
        const bool hasSeveralDevices = !m_series.empty() && m_series.begin()->first[0] != m_series.rbegin()->first[0];
        for (auto& [key, series] : m_series) {
            QStringList words{family};
            for (qsizetype column = 0; column < m_keys.size(); ++column) {
                const std::int64_t value = key[column + 1];
                const StringId name = namesSeries(m_keys[column]) ? text.all().value(value) : StringId::None;
                if (value != noId)
                    words << (name != StringId::None ? strings.text(name) : QString::number(value));
            }
            for (qsizetype column = 0; column < m_values.size(); ++column)
                if (!series[column].empty())
                    counters.push_back(
                        {intern(hasSeveralDevices ? family + " (NPU " + QString::number(key[0]) + ')' : family),
                         intern(words.join(' ') + ' ' + m_values[column]),
                         strings.intern(unitOfCounter(m_table, m_values[column])), std::move(series[column])});
        }
    }

private:
    using Samples = decltype(RecordedCounter::samples);

    QString m_table;
    QStringList m_keys;
    QStringList m_values;
    std::map<std::vector<std::int64_t>, std::vector<Samples>> m_series; ///< By device and keys, one for each value.
};

} // namespace

std::vector<RecordedCounter> readDatabaseCounters(const Database& database, const DatabaseStrings& text,
                                                  StringPool& strings) {
    // The first two are read elsewhere, and the last lists allocations.
    static const QStringList others{"AICORE_FREQ", "NPU_MODULE_MEM", "NPU_OP_MEM"};
    static const QRegularExpression tableName(R"(\A[A-Z][A-Z0-9_]*\z)");
    std::vector<RecordedCounter> counters;
    for (const QString& table : database.tables())
        if (!others.contains(table) && table.contains(tableName) && database.columnsOf(table).contains("timestampNs"))
            CounterTable(database, table).moveTo(counters, text, strings);
    return counters;
}

} // namespace npulens
