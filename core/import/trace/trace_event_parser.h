#pragma once

#include "core/import/trace/trace_part.h"
#include "core/import/trace/trace_reader.h"

#include <memory>
#include <optional>
#include <string_view>

namespace npulens {

enum class TraceAuthor : std::uint8_t { Profiler, OtherProgram };

/// Turns arrays of Chrome trace events into TraceParts. One per thread: it keeps buffers and the texts it has met.
class TraceEventParser {
public:
    /// Readable bytes that must follow the text.
    static constexpr std::size_t padding = 64;

    TraceEventParser(StringPool& strings, StackTree& stacks, const TraceOptions& options, TraceAuthor author);
    ~TraceEventParser();

    /// Appends the events to `part`. False, with some appended, unless the text is exactly one valid array of objects.
    bool parse(std::string_view array, TracePart& part);

private:
    class Implementation;
    std::unique_ptr<Implementation> m_implementation;
};

} // namespace npulens
