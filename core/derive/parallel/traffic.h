#pragma once

#include "core/derive/cluster/rank_grid.h"
#include "core/derive/parallel/operator_kinds.h"
#include "core/derive/replay/meetings.h"

namespace npulens {

/// The purpose of some communication, such as tensor parallelism.
struct TrafficRole {
    /// The first of these that exists: the name of its dimension, the name that the job declares, "#" with the end of
    /// the group's hash, or the kind of operator.
    QString name;
    std::optional<Dimension> dimension;
    bool isKnown = false; ///< Declared or inferred.
    bool isInferred = false;
};

struct ExchangeLabel {
    std::uint32_t role = 0; ///< An index into Traffic::roles.
    OperatorKind kind = OperatorKind::Other;
};

struct Traffic {
    std::vector<TrafficRole> roles;                         ///< The dimensions first.
    std::vector<std::vector<ExchangeLabel>> ofRank;         ///< In the order of Meetings::ofRank.
    std::vector<std::optional<Dimension>> dimensionOfGroup; ///< In the order of Cluster::groups.
};

const Traffic& trafficOf(const Profile& profile);

/// The dimension of a role as Megatron, MindSpeed or vLLM names it, such as "dp_cp" or "exp". Empty for a role that is
/// no dimension, such as "embd".
std::optional<Dimension> dimensionOfRole(const QString& role);
/// What the rank sent or fetched over its links, in megabytes. 0 if that was not recorded.
double megabytesOf(const Profile& profile, const Rank& rank, const Exchange& exchange);
/// The parts of a call that crossed a link, each once.
std::vector<const Transfer*> linkTransfers(const StringPool& strings, const CallTable& table, const Call& call);
/// By rank, the rows of its experts' matmuls in the whole profile.
const std::vector<std::vector<std::uint32_t>>& expertMatmulsOf(const Profile& profile);

} // namespace npulens
