#pragma once

#include "core/import/trace/trace_part.h"
#include "core/import/trace/trace_reader.h"
#include "core/import/trace/track_reader.h"

namespace npulens {

/// Interprets each event of another program's trace strictly by the Chrome trace format, whatever its category and
/// arguments would mean in a profiler's trace. Use one sorter per thread.
class ForeignSorter {
public:
    ForeignSorter(StringPool& strings, const TraceOptions& options);

    void add(char phase, const RawEvent& event, TracePart& part);
    void addEdge(bool begins, const RawEvent& event, std::string_view object, TracePart& part);

private:
    /// Empty, and counted as bad, unless it is plausible.
    std::optional<Ns> timeOf(const RawEvent& event, TracePart& part) const;

    StringInterner m_intern;
    TrackReader m_tracks;
    bool m_withLanes;
    Ns m_baseTime;
};

} // namespace npulens
