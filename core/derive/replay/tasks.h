#pragma once

#include "core/derive/replay/graph.h"

namespace npulens {

/// Something that a device does, on its rank's own clock. A time that was not recorded is negative.
struct DeviceWork {
    Ns start = 0;
    Ns end = 0;
    NodeKind kind = NodeKind::Kernel; ///< Transfer for any exchange.
    std::int32_t source = noId;
    std::int32_t row = noId;
    std::int32_t step = noId;
    std::int32_t device = noId;
    std::int32_t lane = noId; ///< Its stream. Each group of a rank has a number below noId.
    Ns call = -1;             ///< When the framework handed it over, and never after it started.
    Ns launch = -1;           ///< The same as `call`, unless it went through the task queue.
    Ns launchEnd = -1;
    std::uint32_t queueItem = notQueued;
};

/// Gaps up to this long are the device's own, as it switches from one task to the next.
inline constexpr Ns longestSwitch = 10'000;

/// Whether the host's call is known for most of the rank's kernels.
bool hasHostSide(const Rank& rank);

/// For each rank, the rank whose kernel table it is replayed with. That is usually its own. A rank that has only
/// communication files borrows the table of a rank that makes the same calls.
std::vector<std::uint32_t> findLenders(const Profile& profile);

/// By start.
std::vector<DeviceWork> deviceWorkOf(const Profile& profile, std::uint32_t rank, std::uint32_t lender);

} // namespace npulens
