#pragma once

#include "core/io/read_context.h"

#include <simdjson.h>

#include <functional>
#include <span>

namespace npulens {

/// The keys that lead to a record, outermost first.
using JsonKeys = std::span<const std::string_view>;

struct JsonRecordReader {
    /// How many keys lead to a record below this top-level key: from 1 to 4.
    std::function<std::size_t(std::string_view topKey)> depthBelow;
    /// False if the record is bad.
    std::function<bool(JsonKeys, simdjson::ondemand::object&)> read;
    /// Called when reading starts over. It must forget the records so far, because they will come again.
    std::function<void()> restart;
};

/// Reads a file of nested objects a record at a time. A large file is never in memory whole, and a damaged one keeps
/// the records before the damage, with a diagnostic. Throws Error if it has none.
void readJsonRecords(const QString& path, const JsonRecordReader& reader, ReadContext context);

} // namespace npulens
