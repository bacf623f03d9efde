#pragma once

#include "core/base/diagnostic.h"
#include "core/model/event_tables.h"
#include "core/model/host_slice.h"
#include "core/model/intervals.h"
#include "core/model/levels.h"

#include <span>

namespace npulens {

/// In the order of the lanes from top to bottom, except that each group's planes follow that group.
enum class LaneKind : std::uint8_t {
    HostSteps,
    Markers,
    Python,
    Collections,
    Operators,
    Queue,
    Cann,
    DeviceSteps,
    Phases,
    Layers,
    DeviceMarkers,
    Compute,
    ExposedCommunication,
    Idle,
    Stream,
    Group,
    Plane,
    Track, ///< A thread of a trace, with the slices that we show but do not interpret.
    AsyncTrack,
    Frequency,
    AllocatedMemory,
    ReservedMemory,
    DeviceMemory,
    Counter, ///< Any other.
};

inline bool isOnHost(LaneKind kind) {
    return kind < LaneKind::DeviceSteps;
}

inline bool isTrack(LaneKind kind) {
    return kind == LaneKind::Track || kind == LaneKind::AsyncTrack;
}

/// Compute, exposed communication and idle, which follow from the kernels.
inline bool isDeviceUse(LaneKind kind) {
    return kind >= LaneKind::Compute && kind <= LaneKind::Idle;
}

inline constexpr std::uint32_t noLink = 0xFFFF'FFFF;

/// What a slice of the phases or the layers stands for.
struct ModelLink {
    Phase phase = Phase::Unknown;
    std::int64_t number = noId; ///< The micro-batch or the layer.

    static ModelLink of(std::uint32_t link) { return {static_cast<Phase>(link & 0xFF), std::int64_t{link >> 8} - 1}; }
    std::uint32_t packed() const {
        return static_cast<std::uint32_t>(number + 1) << 8 | static_cast<std::uint32_t>(phase);
    }
};

struct Slice {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    /// What the slice refers to, which depends on the kind of lane: a kernel's row, a step's number, an index into
    /// RankTimeline::operators, a packed ModelLink or, on a track, the StringId of its arguments as JSON.
    std::uint32_t link = noLink;

    Ns duration() const { return end - start; }
};

/// In start order, and without overlap.
using SliceRow = std::vector<Slice>;

struct LaneKey {
    LaneKind kind = LaneKind::Stream;
    std::int64_t device = noId; ///< Set only where the rank has several.
    std::int64_t id = noId;     ///< The thread, the stream, or the digits by which operators name their group.
    std::int64_t plane = noId;
    StringId family = StringId::None; ///< The process of a track, or what a counter belongs to.
    StringId name = StringId::None;   ///< Of a track or a counter, or the domain of markers.

    auto operator<=>(const LaneKey&) const = default;
};

struct Lane {
    static constexpr std::size_t mostRows = 1024;

    LaneKey key;
    std::vector<SliceRow> rows;
    std::int64_t leftOut = 0;                       ///< Slices that would lie below the last row.
    Levels levels;                                  ///< In place of rows, for a counter.
    Coverage covered;                               ///< For compute, exposed communication and idle.
    StringId unit = StringId::None;                 ///< Only for a Counter, like `levelStep`.
    double levelStep = 1;                           ///< What a level of 1 stands for.
    Levels::Extremes extremes{};                    ///< Of all levels.
    std::vector<std::pair<Ns, CopyFacts>> copies{}; ///< Of a stream, by their start.
    Text role{};                                    ///< What its thread, stream or group does; may be empty.

    /// Takes the slices in any order, and puts each in the first free row below all the slices that contain it.
    void layOut(std::vector<Slice> slices);
    bool holdsKernels() const { return key.kind == LaneKind::Stream || key.kind == LaneKind::Group; }
    /// Null unless the slice is a copy or a fill of which the direction or the size is known.
    const CopyFacts* copyOf(const Slice& slice) const;
};

/// The slices of a row that touch `range`, its edges included.
std::span<const Slice> slicesTouching(std::span<const Slice> row, TimeRange range);

struct SlicePlace {
    std::uint32_t lane = 0;
    std::uint32_t row = 0;
    std::uint32_t index = 0;

    auto operator<=>(const SlicePlace&) const = default;
};

struct OperatorFacts {
    StackId stack = StackId::None;
    Ns launched = 0; ///< The device time of the kernels and copies that it launched itself.
};

/// All of one rank's events. It is large, so it is read on demand and dropped again.
struct RankTimeline {
    std::vector<Lane> lanes;
    TimeRange extent;
    std::vector<OperatorFacts> operators;
    std::vector<LaunchPath> launches; ///< By kernel row, like `kernels`.
    std::vector<std::optional<SlicePlace>> kernels;
    std::optional<Diagnostic> problem;                      ///< Why the timeline holds only what the tables give.
    std::vector<std::pair<SlicePlace, SlicePlace>> flows{}; ///< Between the slices of tracks. Sorted.

    const Slice& at(SlicePlace place) const { return lanes[place.lane].rows[place.row][place.index]; }
    bool has(LaneKind kind) const;
    /// The innermost slice that holds a moment of a host thread.
    std::optional<SlicePlace> find(LaneKind kind, HostPoint point) const;
    std::optional<SlicePlace> innermost(std::uint32_t lane, Ns time) const;
    std::span<const std::pair<SlicePlace, SlicePlace>> flowsFrom(SlicePlace place) const;
    std::size_t bytes() const;
};

} // namespace npulens
