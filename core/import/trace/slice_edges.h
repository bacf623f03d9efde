#pragma once

#include "core/import/trace/trace_event_parser.h"

namespace npulens {

/// Takes the "B" and "E" events out of the parts, and reads each pair as the one "X" event that it stands for.
TracePart pairSliceEdges(std::vector<TracePart>& parts, TraceEventParser& parser, const Progress& progress);

} // namespace npulens
