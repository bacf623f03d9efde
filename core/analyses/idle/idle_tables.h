#pragma once

#include "core/analyses/idle/rank_idle.h"
#include "core/result/chart.h"
#include "core/result/table.h"

namespace npulens {

using RankIdles = std::shared_ptr<const std::vector<RankIdle>>;

/// An idle time as a mean over the ranks.
struct JobIdle {
    IdleReason reason; ///< Of a site, the one that has most of it.
    IdleSite site;
    std::array<Ns, idlePlaceCount> byPlace{};
    Ns total = 0;
    std::int64_t worstRank = noId;
    Ns onWorstRank = 0;
    TimeRange longest; ///< On that rank.
};

/// By falling total, like the next. Layers are taken together.
std::vector<JobIdle> idleByReason(const Dataset& data, const std::vector<RankIdle>& ranks);
std::vector<JobIdle> idleBySite(const Dataset& data, const std::vector<RankIdle>& ranks);

// Shares are of `whole`. Lazy rows need `data`.
Table idleCauseTable(const Dataset& data, const RankIdles& ranks);
Table idleSummaryTable(const std::vector<JobIdle>& reasons, Ns whole, bool ofSeveralRanks);
Table idleLineTable(const Dataset& data, std::span<const JobIdle> sites, Ns whole, bool ofSeveralRanks);
Table longGapTable(const Dataset& data, const std::vector<RankIdle>& ranks, std::size_t most);

BarChart idleReasonChart(const std::vector<JobIdle>& reasons);
/// Of the idlest ranks.
BarChart idleRankChart(const Dataset& data, const std::vector<RankIdle>& ranks, const Filter& scope);

} // namespace npulens
