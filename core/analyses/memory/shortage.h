#pragma once

#include "core/analyses/memory/pool_state.h"

namespace npulens {

/// Why a request could not be served.
struct Shortage {
    enum class Cause : std::uint8_t {
        LiveTensors,
        Fragmentation,
        PrivatePools, ///< Their free memory would have been enough.
        PendingFrees, ///< Likewise, that of blocks which wait for another stream.
        Limit,        ///< The device had enough.
    };

    Cause cause = Cause::LiveTensors;
    /// Of the free memory of the common pool.
    std::int64_t largestUsable = 0;
    std::int64_t onOtherStreams = 0;
    std::int64_t inPrivatePools = 0;
    /// What the request exceeds all free memory by, in the pool and on the device. It may be negative.
    std::int64_t lacking = 0;
    bool isExpandable = false; ///< Most of the pool is.
};

Shortage shortageOf(const PoolState& state, const OutOfMemory& failure);
/// As in JSON.
const char* causeName(Shortage::Cause cause);
Text causeTitle(Shortage::Cause cause);

} // namespace npulens
