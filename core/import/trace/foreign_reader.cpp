#include "core/import/trace/foreign_reader.h"

#include "core/base/append.h"
#include "core/import/trace/trace_chunks.h"

#include <algorithm>

namespace npulens {

LaunchEvents readForeignTrace(const QStringList& paths, const TraceOptions& options, ReadContext context) {
    Diagnostics problems;
    const ReadContext tentative{context.strings, context.stacks, context.progress, problems};
    std::vector<TracePart> parts = readTraceParts(paths, options, TraceAuthor::OtherProgram, tentative);
    // Only the start of the file was searched for a profiler's words.
    if (std::ranges::any_of(parts, &TracePart::namesTaskTypes)) {
        parts.clear();
        expectAnotherReading(paths, context.progress);
        return readTrace(paths, options, context);
    }
    TraceOptions moved = options;
    for (const TracePart& part : parts)
        moved.baseTime = std::max(moved.baseTime, -part.earliestTime);
    if (moved.baseTime > options.baseTime) {
        parts.clear();
        problems.clear();
        expectAnotherReading(paths, context.progress);
        parts = readTraceParts(paths, moved, TraceAuthor::OtherProgram, tentative);
    }
    append(context.diagnostics, problems);
    TrackEvents all;
    for (TracePart& part : parts)
        all.append(std::move(part.tracks));
    LaunchEvents events;
    linkTracks(
        std::move(all), [](const TrackEvents::Span&, std::string_view) { return true; }, context.strings, events.lanes);
    return events;
}

} // namespace npulens
