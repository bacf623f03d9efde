#pragma once

#include "core/model/communication.h"

#include <optional>
#include <set>

namespace npulens {

/// One communication operator, over the ranks that recorded it.
struct Operation {
    StringId name = StringId::None;
    std::int32_t step = noId;
    std::uint32_t firstCall = 0;
    std::uint32_t callCount = 0;
    // Of the ranks' elapsed times. A collective ends for all at once, so the shortest is that of the last to arrive,
    // whatever the hosts' clocks say.
    Ns shortest = 0;
    Ns median = 0;
    Ns longest = 0;
    std::int64_t lastRank = noId; ///< noId if only one rank recorded it.
};

/// An end of a link.
struct LinkEnd {
    std::int32_t rank = noId;
    std::int32_t position = noId; ///< Its position in the group. Set only if the rank is unresolved.

    bool isResolved() const { return rank != noId; }
    auto operator<=>(const LinkEnd&) const = default;
};

struct Link {
    StringId row = StringId::None;
    StringId family = StringId::None; ///< Such as "allreduce".
    MatrixRow kind = MatrixRow::Total;
    bool fromMsprof = false;
    std::int32_t step = noId; ///< Always the profiler's own; see linkSteps().
    LinkEnd source;
    LinkEnd target;
    StringId transport = StringId::None;
    StringId example = StringId::None;
    double size = 0;
    double time = 0;

    /// Whether it counts towards the link's traffic.
    bool addsUp() const { return kind != MatrixRow::Example; }
    bool isLocal() const { return source == target; }
};

/// One hash may serve both collectives and point-to-point calls; those are two groups.
struct CommunicationGroup {
    QString hash;
    bool pointToPoint = false;
    QString id; ///< Empty unless the job declares the group, as is `role`.
    QString role;
    std::vector<std::int64_t> members;  ///< Ascending. The declared members or, failing that, `observed`.
    std::vector<std::int64_t> observed; ///< Ascending. The ranks that recorded a call in this group.
    std::vector<Operation> operations;  ///< By step, then in the order of their calls.
    std::vector<Link> links;            ///< By step and row.
};

struct RankPlace {
    std::int64_t stage = noId; ///< The pipeline stage, from 0.
    std::optional<ParallelIndices> indices;
};

/// The ranks of a run seen together: group, step, operator, rank.
struct Cluster {
    std::vector<CommunicationGroup> groups; ///< Collectives first, then by members.
    std::vector<CallRef> calls;             ///< Grouped by operation, and by rank within each.
    std::vector<RankPlace> places;          ///< In the order of Profile::ranks.
    bool stagesAreInferred = false;         ///< From who talks to whom, because the job declares none.
    bool hasMarkerSteps = false;            ///< If so, an operation with no step lies between steps.
    /// Ranks of the job that are not in the profile, as far as they can be known.
    std::set<std::int64_t> missingRanks;

    std::span<const CallRef> callsOf(const Operation& operation) const {
        return std::span(calls).subspan(operation.firstCall, operation.callCount);
    }
};

} // namespace npulens
