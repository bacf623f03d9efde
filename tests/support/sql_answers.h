#pragma once

#include "core/sql/query_chart.h"
#include "core/workflows/query_schema.h"
#include "core/workflows/run_analysis.h"
#include "tests/support/harness.h"

namespace npulens {

/// Runs queries on one profile, under the built-in rules.
class SqlAnswers {
public:
    explicit SqlAnswers(Dataset data, const Filter& filter = {})
        : source(querySource(
              makeContext(std::make_shared<const Dataset>(std::move(data)), filter, {loadRules()}, progress),
              Language::English)) {}

    Result run(const QString& sql) const { return runQuery(sql, source); }
    Diagnostic failure(const QString& sql) const {
        return failureOf([&] { run(sql); });
    }
    QString complaint(const QString& sql) const { return english(failure(sql).message()); }

    /// Each row's values between spaces, with all their digits.
    QStringList rows(const QString& sql) const { return linesOf(rowsOfAnswer(run(sql))); }
    static QStringList linesOf(const Table& table) {
        QStringList lines;
        for (const Row& row : table.rows) {
            QStringList cells;
            for (const Cell& cell : row)
                cells << (cell.index() == 0                       ? QString("null")
                          : std::holds_alternative<double>(cell)  ? QString::number(std::get<double>(cell), 'g', 15)
                          : std::holds_alternative<QString>(cell) ? std::get<QString>(cell)
                                                                  : QString::number(std::get<std::int64_t>(cell)));
            lines << cells.join(' ');
        }
        return lines;
    }

    QString notes(const QString& sql) const {
        QStringList messages;
        for (const Diagnostic& each : run(sql).diagnostics)
            messages << english(each.message());
        return messages.join('\n');
    }

    Progress progress;
    QuerySource source;
};

} // namespace npulens
