#pragma once

#include "core/analyses/serving/pass_gaps.h"
#include "core/result/lead.h"
#include "core/result/table.h"

namespace npulens {

/// The idle time of the passes of one phase, for one reason.
struct GapSum {
    Phase phase = Phase::Unknown;
    GapReason reason = GapReason::Unknown;
    Ns before = 0; ///< A mean over the passes, like the next.
    Ns inside = 0;
    std::int64_t passes = 0; ///< Those that have any.
    double share = 0;        ///< Of the passes' device and idle time.
    bool showsBefore = true; ///< False if no pass of that phase has the idle time before it.
};

/// By phase, then by falling time. A pass without the idle time before it counts only if no other has that.
std::vector<GapSum> sumPassGaps(const Profile& profile, const ChosenPasses& passes);

/// What the decode passes of one rank read and write, as far as shapes tell.
struct DecodeTraffic {
    std::uint32_t rank = 0;
    std::optional<double> bytes; ///< In a mean pass.
    double knownShare = 0;       ///< Of the compute kernels' time.
    std::optional<double> bytesPerSecond;
    std::optional<double> roof;

    std::optional<double> roofShare() const {
        return bytesPerSecond && roof ? std::optional(*bytesPerSecond / *roof) : std::nullopt;
    }
};

/// The passes of each rank.
std::vector<ChosenPasses> passesByRank(const ChosenPasses& passes);

std::vector<DecodeTraffic> decodeTrafficOf(const Profile& profile, const ChosenPasses& passes);

/// How the kernels that a GPU replays from a graph get their shapes. It is empty if the rank with that index has none.
Text howToShapeGraphs(const Profile& profile, std::uint32_t index);

/// To the pass on the timeline.
Lead leadToPass(const Profile& profile, ChosenPass pass, const Filter& scope);

Table servingPassTable(const std::shared_ptr<const Dataset>& data, const ChosenPasses& passes, const Filter& scope);
Table servingPhaseTable(const ChosenPasses& passes, const Filter& scope);
Table servingRankTable(const Profile& profile, const ChosenPasses& passes);
Table passGapTable(const std::vector<GapSum>& gaps);
Table decodeTrafficTable(const Profile& profile, const std::vector<DecodeTraffic>& traffic);

} // namespace npulens
