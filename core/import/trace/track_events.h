#pragma once

#include "core/import/assemble/launch_events.h"

#include <functional>
#include <map>

namespace npulens {

struct TraceThread {
    std::int64_t process = 0;
    std::int64_t thread = 0;

    auto operator<=>(const TraceThread&) const = default;
};

/// What a stretch of any Chrome trace holds that only a timeline shows. Nothing is paired or named yet.
struct TrackEvents {
    static constexpr Ns unfinished = -1;

    enum class Kind : std::uint8_t {
        Own,
        Unclassified, ///< Its process decides whether it is read as something else.
        Summary,      ///< It repeats what kernels show, where there are any.
    };

    struct Span {
        TraceThread on;
        Ns start = 0;
        Ns end = 0;
        StringId name = StringId::None;
        StringId arguments = StringId::None;
        Kind kind = Kind::Own;
    };

    enum class Stage : std::uint8_t { Begin, Step, End };

    struct AsyncEdge {
        std::size_t id = 0;
        Stage stage = Stage::Begin;
        StringId category = StringId::None;
        Span span;
    };

    struct FlowPoint {
        std::size_t id = 0;
        Ns time = 0;
        Stage stage = Stage::Begin;
        TraceThread on;
        bool leadsToNext = false; ///< To the next slice that begins, and not the one around it.
    };

    struct Sample {
        std::int64_t process = 0;
        Ns time = 0;
        double value = 0;
        StringId name = StringId::None;
        StringId unit = StringId::None;
    };

    struct Label {
        StringId name = StringId::None;
        std::optional<std::int64_t> place;
    };

    std::vector<Span> spans;
    std::vector<AsyncEdge> asyncEdges;
    std::vector<FlowPoint> flowPoints;
    std::vector<Sample> samples;
    std::map<std::int64_t, Label> processes;
    std::map<TraceThread, Label> threads;
    std::map<std::int64_t, StringId> spellings; ///< Of the ids that are texts.

    /// Takes over the events that follow these in the file.
    void append(TrackEvents later);
};

/// Makes the tracks, flows and counters of `lanes`. `isShown` is asked of the spans that are not of the kind Own, with
/// the name of their thread.
void linkTracks(TrackEvents events, const std::function<bool(const TrackEvents::Span&, std::string_view)>& isShown,
                StringPool& strings, LaneEvents& lanes);

} // namespace npulens
