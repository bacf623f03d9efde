#pragma once

#include "core/derive/host/host_doings.h"

namespace npulens {

/// When the threads that feed a rank's device collected garbage, loaded data, compiled or allocated.
struct HostStalls {
    IdlePieces ofFramework;
    IdlePieces ofQueue;
};

/// `rank` is an index into the ranks of the whole job.
const HostStalls& hostStallsOf(const Profile& profile, std::uint32_t rank);

} // namespace npulens
