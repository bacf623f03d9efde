#pragma once

#include "core/model/profile.h"
#include <map>

namespace npulens {

/// One rank's part in a collective, a send or a receive. It waits first and transfers last.
struct Exchange {
    Ns start = 0; ///< On the rank's own clock, like the end.
    Ns end = 0;
    Ns forPeers = 0;           ///< The wait until the last captured member arrived.
    Ns forOtherStages = 0;     ///< The end of that wait, when only other stages were still to come.
    Ns forAbsent = 0;          ///< The wait for uncaptured members: the rest less the transit.
    std::int32_t row = noId;   ///< In the whole profile's kernel table.
    std::int32_t call = noId;  ///< In the rank's calls.
    std::int32_t group = noId; ///< An index into Cluster::groups.
    std::int32_t step = noId;
    std::uint32_t meeting = 0;
    std::int32_t otherPartners = noId; ///< An index into Meetings::otherPartners.
    StringId name = StringId::None;
    bool isPointToPoint = false;
    /// Members are absent and no transit was recorded, so transfer() may hold waiting.
    bool isUnsplit = false;
    /// It ended before the last member came, as the root of a broadcast may, and so waited for nobody.
    bool leavesEarly = false;
    bool isUnmatched = false; ///< A captured rank lacks the matching call.

    Ns waiting() const { return forPeers + forAbsent; }
    Ns transfer() const { return end - start - waiting(); }
};

struct ExchangeRef {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    std::uint32_t index = 0;
};

/// The exchanges that are one operator. One that matches nothing is a meeting by itself.
struct Meeting {
    std::uint32_t firstMember = 0;
    std::uint32_t memberCount = 0;
    ExchangeRef last; ///< The member that arrived last.
    bool lacksMembers = false;
};

struct Meetings {
    std::vector<std::vector<Exchange>> ofRank; ///< In the order of Profile::ranks, each by start.
    std::vector<Meeting> all;
    std::vector<ExchangeRef> members;
    std::vector<Ns> shifts;     ///< By rank: what is added to its times to put them on one clock.
    std::int64_t unmatched = 0; ///< Exchanges.

    /// The exchanges that a batch waits for besides the members of its own meeting. They do not have to wait for the
    /// batch in turn.
    struct OtherPartners {
        ExchangeRef own;
        std::vector<ExchangeRef> partners; ///< By start.
    };
    std::vector<OtherPartners> otherPartners;
    /// By rank: from its exchanges to the entries of `otherPartners` that wait for them.
    std::vector<std::multimap<std::uint32_t, std::int32_t>> awaitedOn;

    const Exchange& at(ExchangeRef ref) const { return ofRank[ref.rank][ref.index]; }
    Ns alignedStart(ExchangeRef ref) const { return at(ref).start + shifts[ref.rank]; }
    Ns alignedEnd(ExchangeRef ref) const { return at(ref).end + shifts[ref.rank]; }
    /// Of all the exchanges that `ref` waits for, the one that arrives last.
    ExchangeRef lastFor(ExchangeRef ref) const {
        const ExchangeRef last = all[at(ref).meeting].last;
        const ExchangeRef other =
            at(ref).otherPartners != noId ? otherPartners[at(ref).otherPartners].partners.back() : last;
        return alignedStart(other) > alignedStart(last) ? other : last;
    }
    std::span<const ExchangeRef> membersOf(const Meeting& meeting) const {
        return std::span(members).subspan(meeting.firstMember, meeting.memberCount);
    }
};

/// All communication of the whole job, from kernel tables and communication files, matched across ranks.
const Meetings& meetingsOf(const Profile& profile);

/// Whether the capture is known to hold every rank of its job. Ranks that record no size, group or link, as at Level0,
/// may be the first few of any job.
bool isWholeJob(const Profile& profile);

/// Whether its kernels have start times that were measured.
inline bool hasTimedKernels(const Rank& rank) {
    return rank.kernels.size() > 0 && rank.startTimesUsable && !rank.hasOnlyTotals;
}

} // namespace npulens
