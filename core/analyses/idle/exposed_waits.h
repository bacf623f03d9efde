#pragma once

#include "core/model/occurrences.h"
#include "core/model/profile.h"
#include "core/result/table.h"

namespace npulens {

/// What a rank's exposed communication consists of, per step. The parts sum to that of its step table.
struct ExposedWaits {
    /// Where operators run side by side, a moment goes to the first of these that applies.
    enum Part : std::uint8_t { Transfer, Unknown, Collective, PointToPoint, PartCount };

    std::int64_t rank = 0;
    Ns exposed = 0;
    std::array<Ns, PartCount> parts{};
    Occurrences longestWait;
};

/// Of a rank with step times in `steps`.
ExposedWaits exposedWaitsOf(const Profile& profile, std::uint32_t rank, const std::set<std::int64_t>& steps);
/// Of the `most` ranks that have most.
Table exposedWaitTable(std::vector<ExposedWaits> ranks, std::size_t most);
Text describeExposedWaits(const std::vector<ExposedWaits>& ranks);

} // namespace npulens
