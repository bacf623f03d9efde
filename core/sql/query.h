#pragma once
#include "core/sql/query_tables.h"

namespace npulens {

inline constexpr std::int64_t usualQueryMegabytes = 1000;

/// What a query runs on.
struct QuerySource {
    Context context; ///< Its ranks, steps and time hold for every table. The rest of its filter does not.
    CaptureCounters counters;
    AnalysisRunner runAnalysis = nullptr;
    Language language = Language::English; ///< Of the sentences in tables.
    /// For SQLite's work, the indices, the host's events and the result. The profile and the analyses do not count.
    std::int64_t megabytes = usualQueryMegabytes;
    /// Of all tables. It is asked only after a mistake.
    std::function<QStringList()> tableNames;
};

/// One SELECT. The result's first listing is "rows", and its diagnostics are the profile's and then the query's own.
/// Throws QueryMistake, UsageError, Error and Cancelled.
Result runQuery(const QString& sql, const QuerySource& source);

/// All that could be names in a query, in lower case.
QStringList wordsOfQuery(const QString& sql);

} // namespace npulens
