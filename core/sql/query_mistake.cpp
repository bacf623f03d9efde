#include "core/sql/query_mistake.h"

#include "core/base/edit_distance.h"
#include "core/base/format.h"

#include <QRegularExpression>

namespace npulens {
namespace {

/// A name that holds the typed one wins, since "duration" is nearer to "duration_ns" than a count of edits says.
Text nearestOf(const QString& typed, const QStringList& names) {
    const auto nearest = std::ranges::min_element(names, {}, [typed = typed.left(200)](const QString& name) {
        const qsizetype edits = editDistance(typed, name);
        const bool holdsIt = typed.size() > 2 && name.contains(typed, Qt::CaseInsensitive);
        return std::pair(holdsIt ? std::min<qsizetype>(edits, 1) : edits, edits);
    });
    return nearest != names.end() ? Text::tr("Did you mean %1?").arg(*nearest) : Text();
}

Text adviceOnColumn(const QString& written, const QString& sql, const std::map<QString, SqlTable>& tables) {
    const QString typed = written.section('.', -1).toLower();
    QStringList names;
    for (const auto& [name, table] : tables) {
        for (const SqlColumn& column : table.columns) {
            if (column.name == typed)
                return Text::tr("%1 is a column of %2, which cannot be referred to by that name here.")
                    .arg(typed)
                    .arg(name);
            names << column.name;
        }
    }
    static const QRegularExpression alias(R"(\bAS\s+(\w+))", QRegularExpression::CaseInsensitiveOption);
    for (const QRegularExpressionMatch& match : alias.globalMatch(sql))
        if (match.captured(1).toLower() != typed)
            names << match.captured(1);
    const bool lacksRatios =
        typed.endsWith("_ratio") && tables.contains("kernels") && names.filter(QRegularExpression("_ratio$")).isEmpty();
    if (lacksRatios)
        return Text::tr("The capture has no pipe ratios. Capture on an NPU with profiler_level=Level1 and "
                        "aic_metrics=PipeUtilization.");
    return Text::sentences({nearestOf(typed, names),
                            sql.contains('"' + written + '"') ? Text::tr("Put strings in single quotes.") : Text()});
}

} // namespace

QueryMistake refusalToWrite() {
    return {Text::tr("A query can only select. It cannot write, attach a file, set a pragma or load an extension."),
            {}};
}

QueryMistake explainMistake(const QString& message, const QString& sql, qsizetype position,
                            const std::map<QString, SqlTable>& tables, const std::function<QStringList()>& tableNames) {
    // Newer versions put the name in quotes, and may add a remark.
    static const QRegularExpression unknown(R"(^no such (column|table|function): "?([^"]*))");
    static const QRegularExpression keywordColumn(R"re(^near "(group|limit|order|index|case)": syntax error)re");
    const QRegularExpressionMatch name = unknown.match(message);
    const QRegularExpressionMatch keyword = keywordColumn.match(message);
    Text advice;
    if (name.captured(1) == "column")
        advice = adviceOnColumn(name.captured(2), sql, tables);
    else if (name.captured(1) == "table")
        advice = nearestOf(name.captured(2).section('.', -1), tableNames());
    else if (name.captured(1) == "function")
        advice = nearestOf(name.captured(2), usualSqlFunctions());
    else if (keyword.hasMatch())
        advice = Text::tr("If %1 is meant as a column, put it in double quotes.").arg(keyword.captured(1));

    const QString before = sql.left(position);
    const Text cause = position < 0 ? Text::tr("SQLite says: %1.").arg(elided(message, 500))
                                    : Text::tr("SQLite says: %1 (line %2, column %3).")
                                          .arg(elided(message, 500))
                                          .arg(before.count('\n') + 1)
                                          .arg(position - before.lastIndexOf('\n'));
    return {cause, advice, position, name.captured(1) == "column" || message.startsWith("cannot join using column")};
}

const QStringList& usualSqlFunctions() {
    static const QStringList names{
        "abs",    "avg",     "coalesce", "count",      "dense_rank", "group_concat", "iif",   "instr",  "lag",
        "lead",   "length",  "lower",    "max",        "median",     "min",          "ntile", "nullif", "percentile",
        "printf", "replace", "round",    "row_number", "sqrt",       "substr",       "sum",   "total"};
    return names;
}

} // namespace npulens
