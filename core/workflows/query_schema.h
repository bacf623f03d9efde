#pragma once

#include "core/import/assemble/load_options.h"
#include "core/sql/query.h"

namespace npulens {

struct SchemaTable {
    QString name;
    Text help;
    std::vector<SqlColumn> columns; ///< Without their values.
};
using QuerySchema = std::vector<SchemaTable>;

/// The model's tables, then those of the analyses. They are found by running these on the small built-in sample, so no
/// list can fall behind and the user's profile costs nothing. Throws Cancelled.
QuerySchema querySchema(const Context& context, const CaptureCounters& counters);

/// With the counters that the context's profile was loaded with.
QuerySource querySource(const Context& context, Language language);

/// For a profile that was opened with `options` and without its counters. It reads only the tables again. Throws Error
/// if they have changed, and Cancelled.
CaptureCounters readCounters(const Profile& opened, LoadOptions options, Progress& progress);

} // namespace npulens
