#pragma once

#include "core/derive/host/host_doings.h"
#include "core/query/filter.h"

namespace npulens {

struct IdleSum {
    /// Its part of the idle time of the rank's step table, which may or may not hold the time between steps.
    Ns listed = 0;
    std::array<Ns, idlePlaceCount> byPlace{};
    TimeRange longest; ///< Its longest stretch; of no length if only the step table tells of it.

    Ns total() const { return byPlace[0] + byPlace[1] + byPlace[2]; }
};

/// A line of the user's code or, where there is none, the name of a call.
struct IdleSite {
    StringId line = StringId::None;
    StringId name = StringId::None;

    auto operator<=>(const IdleSite&) const = default;
};

struct LongGap {
    TimeRange time;
    std::int64_t step = noId;
    IdlePlace place = IdlePlace::InStep;
    std::optional<std::uint32_t> next; ///< In the whole profile.
    std::array<Ns, idleCauseCount> byCause{};
    IdlePiece main; ///< The longest piece of the reason that has most of it.
};

/// Why one rank idles. Sums are per step, and means over its devices.
struct RankIdle {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    bool hasSteps = false;
    Ns length = 0; ///< Of a step, with all the idle time that is counted here.
    std::map<IdleReason, IdleSum> reasons;
    std::map<std::pair<IdleSite, IdleReason>, IdleSum> sites;
    std::vector<LongGap> gaps; ///< In no order.
    /// The kernels leave clearly more idle time than the step table has, so `reasons` were scaled down to it.
    bool isScaled = false;

    Ns total() const;
};

/// Of a rank with step times in `steps`. The `listed` times of its reasons sum to their mean idle time.
RankIdle idleOfRank(const Dataset& data, std::uint32_t rank, const std::set<std::int64_t>& steps, std::size_t mostGaps);

} // namespace npulens
