#pragma once

#include "tests/support/harness.h"

#include <QJsonArray>

namespace npulens {

/// The tables of a command that must succeed, in English.
inline QJsonObject cliTables(const QStringList& arguments) {
    const Outcome outcome = runCli(arguments + QStringList{"--format", "json", "--lang", "en"});
    EXPECT_EQ(outcome.status, 0) << outcome.errors.toStdString();
    return outcome.json()["tables"].toObject();
}

/// The sum of one key for each value of another.
inline QMap<QString, qint64> sumsBy(const QJsonArray& rows, const QString& key, const QString& summed) {
    QMap<QString, qint64> sums;
    for (const auto row : rows)
        sums[row.toObject()[key].toVariant().toString()] += row.toObject()[summed].toInteger();
    return sums;
}

/// The first row that has all these values; empty if there is none.
inline QJsonObject rowWith(const QJsonArray& rows, const QJsonObject& values) {
    for (const auto each : rows) {
        QJsonObject row = each.toObject();
        if (std::ranges::all_of(values.keys(), [&](const QString& key) { return row[key] == values[key]; }))
            return row;
    }
    return {};
}

} // namespace npulens
