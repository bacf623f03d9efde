#pragma once

#include "core/derive/host/host_doings.h"

#include <functional>

namespace npulens {

/// A time in which a device ran no kernel and no communication operator.
struct IdleGap {
    TimeRange time;
    std::optional<std::uint32_t> next; ///< The row of the kernel that ends it.
    IdlePieces pieces;                 ///< They cover it exactly.
};

/// Whether a row is work of that device. noId stands for a rank's only device.
inline bool keepsBusy(const KernelTable& kernels, qsizetype row, std::int64_t device) {
    return isCounted(kernels.role[row]) && (device == noId || kernels.device[row] == device);
}

/// Cuts each gap at the moments of the kernel that ends it, and visits the gaps in time order. `extent` says how far
/// those before the first kernel and after the last reach. `busy` is what keepsBusy() passes. `profile` is a whole job.
void cutIdleGaps(const Profile& profile, std::uint32_t rank, std::int64_t device, const Coverage& busy,
                 TimeRange extent, const std::function<void(const IdleGap&)>& visit);

} // namespace npulens
