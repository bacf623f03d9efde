#pragma once

#include "core/model/kernel_table.h"

#include <limits>

// The row types of the tables that tie a rank's host to its device. A time that was not recorded is negative.
namespace npulens {

/// An index into Activity::threads.
using ThreadNumber = std::uint16_t;
inline constexpr ThreadNumber noThread = std::numeric_limits<ThreadNumber>::max();
inline constexpr std::uint32_t notQueued = std::numeric_limits<std::uint32_t>::max();

/// A call's way through the framework's task queue.
struct QueueItem {
    Ns enqueueStart = -1;
    Ns enqueueEnd = -1;
    Ns dequeueStart = -1;
    Ns dequeueEnd = -1;
    ThreadNumber producer = noThread;
    ThreadNumber consumer = noThread;
};

/// The threads on which a task was handed over and launched.
struct LaunchRoute {
    std::uint32_t queueItem = notQueued; ///< An index into Activity::queue.
    ThreadNumber callThread = noThread;
    ThreadNumber launchThread = noThread;
};

enum class StreamTaskKind : std::uint8_t { Copy, Fill, EventRecord, EventWait };
enum class CopyDirection : std::uint8_t {
    Unknown,
    HostToDevice,
    DeviceToHost,
    WithinDevice,
    BetweenDevices,
    WithinHost
};
enum class HostMemory : std::uint8_t { Unknown, Pageable, Pinned };

struct CopyFacts {
    std::int64_t bytes = -1;
    CopyDirection direction = CopyDirection::Unknown;
    HostMemory memory = HostMemory::Unknown;
};

/// The event record that a stream or the host waits for. Only CUDA traces say which record that is.
struct AwaitedRecord {
    Ns callTime = -1; ///< When the host asked for the record.
    std::int32_t stream = noId;
};

/// Work on the device that is not a kernel. CANN records no device task for a blocking copy, so such a copy has the
/// times of its host call and no stream.
struct StreamTask {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    StreamTaskKind kind = StreamTaskKind::Copy;
    std::int32_t device = noId;
    std::int32_t stream = noId;
    CopyFacts copy{};
    AwaitedRecord awaited{};
    Ns callTime = -1;
    Ns launchTime = -1;
    LaunchRoute route{};
    StackId stack = StackId::None;
};

enum class SyncKind : std::uint8_t { Stream, Device, Event, Copy };

/// A runtime call in which the host waits for the device.
struct Synchronisation {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    StackId stack = StackId::None;
    ThreadNumber thread = noThread;
    SyncKind kind = SyncKind::Stream;
    std::int32_t stream = noId; ///< Only CUDA names it.
    AwaitedRecord awaited{};
};

/// An MSTX range, or an MSTX mark of zero length. A range that was given a stream also has times on the device.
struct MarkedRange {
    Ns start = 0;
    Ns end = 0;
    StringId name = StringId::None;
    StringId domain = StringId::None;
    ThreadNumber thread = noThread;
    std::int32_t device = noId;
    std::int32_t stream = noId;
    Ns deviceStart = -1;
    Ns deviceEnd = -1;
};

/// The time of one step in which the device ran nothing but one copy.
struct CopyWait {
    std::uint32_t task = 0; ///< An index into Activity::streamTasks.
    std::int32_t step = noId;
    Ns time = 0;
};

} // namespace npulens
