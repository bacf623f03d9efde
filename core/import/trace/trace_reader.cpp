#include "core/import/trace/trace_reader.h"

#include "core/import/trace/trace_chunks.h"

namespace npulens {
namespace {

/// Of the threads that share an id, all but that of the first process.
std::set<std::pair<std::int64_t, std::int64_t>> ambiguousThreadsOf(std::vector<TracePart>& parts) {
    std::set<std::pair<std::int64_t, std::int64_t>> all;
    for (TracePart& part : parts)
        all.merge(part.hostThreads);
    std::set<std::int64_t> seen;
    std::set<std::pair<std::int64_t, std::int64_t>> ambiguous;
    for (const auto& thread : all)
        if (!seen.insert(thread.second).second)
            ambiguous.insert(thread);
    return ambiguous;
}

} // namespace

LaunchEvents readTrace(const QStringList& paths, const TraceOptions& options, ReadContext context) {
    std::vector<TracePart> parts = readTraceParts(paths, options, TraceAuthor::Profiler, context);
    // Threads of two processes seldom share an id. Reading such a trace twice spares all others a cost per event.
    TraceOptions again = options;
    again.ambiguousThreads = ambiguousThreadsOf(parts);
    if (!again.ambiguousThreads.empty()) {
        Diagnostics known;
        parts.clear();
        expectAnotherReading(paths, context.progress);
        parts = readTraceParts(paths, again, TraceAuthor::Profiler,
                               {context.strings, context.stacks, context.progress, known});
    }
    UnreadData unread;
    LaunchEvents events = linkTraceParts(std::move(parts), context.strings, unread);
    reportUnreadData(unread, paths.first(), context.diagnostics);
    return events;
}

} // namespace npulens
