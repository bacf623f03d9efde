#pragma once

#include "core/query/filter.h"

namespace npulens {

/// What a capture must hold for an analysis to run.
enum class Need : std::uint8_t {
    Kernels,
    Memory,
    HostEvents, ///< The raw ones, which are read again.
    Cluster,    ///< Several ranks, or communication.
    DeviceWork, ///< Any record of it: kernels, communication or step times.
};

Text whatToCapture(Need need);
/// What to capture, for the first need that none of the filter's ranks meets. Empty if all are met.
Text unmetNeed(const std::vector<Need>& needs, const Profile& profile, const Filter& filter);

} // namespace npulens
