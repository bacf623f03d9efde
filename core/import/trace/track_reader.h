#pragma once

#include "core/import/trace/raw_event.h"
#include "core/import/trace/track_events.h"

#include <simdjson.h>

namespace npulens {

/// Reads the events that we show as the Chrome trace format describes them, without interpreting them. It parses each
/// event a second time for the fields that no other event needs, so those fields do not slow down the loading of a
/// profile. Use one reader per thread.
class TrackReader {
public:
    explicit TrackReader(StringPool& strings) : m_intern(strings) {}

    /// An event of any phase but "M", "B" and "E". `kind` is that of a slice or a moment.
    void add(char phase, const RawEvent& event, TimeRange span, TrackEvents::Kind kind, TrackEvents& out);
    void addSpan(const RawEvent& event, TimeRange span, TrackEvents::Kind kind, TrackEvents& out);
    void addMetadata(const RawEvent& event, TrackEvents& out);
    /// Also notes how its ids are spelled.
    TraceThread threadOf(const RawEvent& event, TrackEvents& out);

private:
    /// They last until the next event is read.
    struct Fields {
        std::string_view name;
        std::vector<simdjson::dom::object> arguments; ///< A pair of "B" and "E" has two.
        std::string id;
        bool isLocalId = false;
        std::string boundFlow;
        bool flowsIn = false;
        bool flowsOut = false;
        bool bindsToEnclosing = false;
    };

    Fields fieldsOf(const RawEvent& event);
    StringId argumentsOf(const Fields& fields);
    void addAsyncEdge(const RawEvent& event, Ns time, TrackEvents::Stage stage, TrackEvents& out);
    void addFlowPoint(const RawEvent& event, Ns time, TrackEvents::Stage stage, TrackEvents& out);
    /// Each number among its arguments is a counter.
    void addSamples(const RawEvent& event, Ns time, TrackEvents& out);

    simdjson::dom::parser m_parser;
    StringInterner m_intern;
};

} // namespace npulens
