#pragma once

#include "core/import/trace/trace_event_parser.h"

namespace npulens {

/// Parses the slices of one trace in chunks on all cores, and gives the parts in file order. A file's own base time is
/// added to that of the options. Throws Error if there is no whole event.
std::vector<TracePart> readTraceParts(const QStringList& paths, const TraceOptions& options, TraceAuthor author,
                                      ReadContext context);

void expectAnotherReading(const QStringList& paths, Progress& progress);

} // namespace npulens
