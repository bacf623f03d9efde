#include "core/derive/replay/meetings.h"

#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/derived.h"
#include "core/derive/replay/batches.h"
#include "core/derive/replay/clocks.h"
#include "core/derive/replay/matching.h"
#include "core/derive/steps/call_steps.h"
#include "core/model/operator_names.h"

#include <algorithm>

namespace npulens {
namespace {

/// The rank's kernels that communicate or, where it has none, its calls.
std::vector<Exchange> exchangesOf(const Rank& rank, const StringPool& strings) {
    const KernelTable& kernels = rank.kernels;
    std::vector<Exchange> exchanges;
    std::vector<std::int32_t> ofRow(kernels.size(), noId);
    for (std::int32_t row = 0; hasTimedKernels(rank) && row < kernels.size(); ++row) {
        if (kernels.role[row] != KernelRole::Communication)
            continue;
        ofRow[row] = static_cast<std::int32_t>(exchanges.size());
        exchanges.push_back({.start = kernels.start[row],
                             .end = kernels.end(row),
                             .row = row,
                             .step = kernels.step[row],
                             .name = kernels.name[row]});
    }
    const std::span<const Call> calls = rank.calls ? std::span(rank.calls->calls) : std::span<const Call>();
    const bool followsKernels = !exchanges.empty();
    exchanges.reserve(followsKernels ? 0 : calls.size());
    const std::vector<qsizetype> rows =
        !followsKernels || calls.empty() ? std::vector<qsizetype>()
        : rank.kernelOfCall.isEmpty()    ? kernelRowsOfCalls(rank)
                                         : std::vector<qsizetype>(rank.kernelOfCall.begin(), rank.kernelOfCall.end());
    for (std::int32_t index = 0; index < std::ssize(calls); ++index) {
        const Call& call = calls[index];
        if (followsKernels && rows[index] != noId && ofRow[rows[index]] != noId) {
            exchanges[ofRow[rows[index]]].call = index;
        } else if (!followsKernels && call.start >= 0 && call.start < 4e15) {
            const Ns start = std::llround(call.start * 1000);
            exchanges.push_back({.start = start,
                                 .end = start + fromMilliseconds(call.times[Call::Elapsed]),
                                 .call = index,
                                 .step = call.key.step,
                                 .name = call.key.name});
        }
    }
    if (!followsKernels)
        sortNearlySorted(exchanges, &Exchange::start);
    exchanges.shrink_to_fit();
    // NCCL runs an all-to-all with the kernel that it has for sends.
    for (Exchange& exchange : exchanges)
        exchange.isPointToPoint = exchange.call != noId
                                      ? calls[exchange.call].key.pointToPoint
                                      : !rank.info.isGpu && isPointToPoint(strings.view(exchange.name));
    return exchanges;
}

class MeetingSearch {
public:
    explicit MeetingSearch(const Profile& profile) : m_profile(profile), m_cluster(clusterOf(profile)) {}

    Meetings run() && {
        m_found.ofRank.resize(m_profile.ranks.size());
        m_exchangeOfCall.resize(m_profile.ranks.size());
        parallelFor(m_profile.ranks.size(), [this](std::size_t rank, std::size_t) { listExchanges(rank); });
        std::size_t exchanges = 0;
        for (const std::vector<Exchange>& ofRank : m_found.ofRank)
            exchanges += ofRank.size();
        m_found.members.reserve(exchanges);
        std::vector<std::vector<ExchangeRef>> sends(m_cluster.groups.size());
        for (std::int32_t group = 0; group < std::ssize(m_cluster.groups); ++group)
            matchByName(group, sends[group]);
        m_found.shifts = alignClocks(m_profile, m_cluster, m_found);
        for (std::vector<ExchangeRef>& ofGroup : sends)
            pair(std::move(ofGroup));
        matchUngrouped();
        for (Meeting& meeting : m_found.all)
            split(meeting);
        m_found.awaitedOn.resize(m_profile.ranks.size());
        for (const std::vector<ExchangeRef>& batches : m_batches)
            linkBothNeighbours(m_found, batches, neighboursAmong(batches), [this](ExchangeRef ref) {
                return recordedTransit({&ref, 1});
            });
        return std::move(m_found);
    }

private:
    Exchange& at(ExchangeRef ref) { return m_found.ofRank[ref.rank][ref.index]; }
    std::int64_t stageOf(ExchangeRef ref) const { return m_cluster.places[ref.rank].stage; }

    void listExchanges(std::size_t index) {
        const Rank& rank = m_profile.ranks[index];
        const std::vector<Exchange>& exchanges = m_found.ofRank[index] = exchangesOf(rank, *m_profile.strings);
        m_exchangeOfCall[index].assign(rank.calls ? rank.calls->calls.size() : 0, noId);
        for (std::int32_t each = 0; each < std::ssize(exchanges); ++each)
            if (exchanges[each].call != noId)
                m_exchangeOfCall[index][exchanges[each].call] = each;
    }

    void add(std::span<const ExchangeRef> members) {
        for (const ExchangeRef member : members)
            at(member).meeting = static_cast<std::uint32_t>(m_found.all.size());
        m_found.all.push_back(
            {static_cast<std::uint32_t>(m_found.members.size()), static_cast<std::uint32_t>(members.size())});
        m_found.members.insert(m_found.members.end(), members.begin(), members.end());
    }

    void matchByName(std::int32_t group, std::vector<ExchangeRef>& sends) {
        ExchangeSets turns;
        for (const Operation& operation : m_cluster.groups[group].operations) {
            // Some versions give every call of a kind one name, and a rank then has several.
            std::size_t turn = 0;
            std::optional<std::uint32_t> previous;
            for (const CallRef call : m_cluster.callsOf(operation)) {
                const std::int32_t index = m_exchangeOfCall[call.rank][call.row];
                if (index == noId)
                    continue;
                const ExchangeRef ref{call.rank, static_cast<std::uint32_t>(index)};
                at(ref).group = group;
                turn = std::exchange(previous, call.rank) == call.rank ? turn + 1 : 0;
                turns.resize(std::max(turns.size(), turn + 1));
                (m_cluster.groups[group].pointToPoint ? sends : turns[turn]).push_back(ref);
            }
            for (std::size_t each = 0; each < turns.size() && !turns[each].empty(); ++each) {
                add(turns[each]);
                turns[each].clear();
            }
        }
    }

    std::function<bool(ExchangeRef, ExchangeRef)> neighboursAmong(const std::vector<ExchangeRef>& sends) const {
        std::int64_t lastStage = 0;
        for (const ExchangeRef ref : sends)
            lastStage = std::max(lastStage, stageOf(ref));
        return [this, lastStage](ExchangeRef one, ExchangeRef other) {
            const std::int64_t apart = std::abs(stageOf(one) - stageOf(other));
            return m_cluster.stagesAreInferred || apart <= 1 || apart == lastStage;
        };
    }

    /// Each rank numbers its own sends and receives, so their names do not match.
    void pair(std::vector<ExchangeRef> sends) {
        const auto familyOf = [this](ExchangeRef ref) {
            return familyOfOperator(m_profile.strings->view(at(ref).name));
        };
        const auto isBatch = [&](ExchangeRef ref) { return familyOf(ref) == "batchsendrecv"; };
        const auto areNeighbours = neighboursAmong(sends);
        const auto mayPair = [&](ExchangeRef one, ExchangeRef other) {
            return (isBatch(one) || familyOf(one) != familyOf(other)) && areNeighbours(one, other);
        };
        // Three digits of a hash do not tell one pipeline from another.
        if (!sends.empty() && at(sends.front()).group != noId)
            std::ranges::copy_if(sends, std::back_inserter(m_batches.emplace_back()), isBatch);
        for (const std::vector<ExchangeRef>& members : pairByTime(m_found, std::move(sends), mayPair))
            add(members);
    }

    /// After its type, a name has three digits of its group's hash.
    std::string_view digitsOf(ExchangeRef ref) {
        const std::string_view name = m_profile.strings->view(at(ref).name);
        return name.substr(std::min(name.size(), typeOfOperator(name).size() + 1), 3);
    }

    /// The size of the largest group that its rank declares with those digits; 0 if there is none.
    qsizetype declaredSizeOf(ExchangeRef ref) {
        const QString digits = QString::fromUtf8(bytesOf(digitsOf(ref)));
        qsizetype size = 0;
        for (const ListedGroup& group : m_profile.ranks[ref.rank].info.layout.groups)
            if (digits.size() == 3 && group.hash.endsWith(digits))
                size = std::max(size, group.members.size());
        return size;
    }

    void matchUngrouped() {
        std::map<StringId, std::vector<ExchangeRef>> collectives;
        std::map<std::string_view, std::vector<ExchangeRef>> sends;
        for (ExchangeRef ref; ref.rank < m_found.ofRank.size(); ++ref.rank) {
            for (ref.index = 0; ref.index < m_found.ofRank[ref.rank].size(); ++ref.index) {
                if (at(ref).group != noId)
                    continue;
                (at(ref).isPointToPoint ? sends[digitsOf(ref)] : collectives[at(ref).name]).push_back(ref);
            }
        }
        ExchangeSets sets;
        for (auto& [name, alike] : collectives)
            std::ranges::move(matchCollectivesByTime(m_found, std::move(alike)), std::back_inserter(sets));
        // No result may follow the order of string ids.
        std::ranges::sort(sets, {}, [](const auto& set) { return std::pair(set.front().rank, set.front().index); });
        for (const std::vector<ExchangeRef>& members : sets)
            add(members);
        for (auto& [digits, alike] : sends)
            pair(std::move(alike));
    }

    bool lacksMembers(const Meeting& meeting) {
        const Exchange& first = at(m_found.members[meeting.firstMember]);
        if (first.isPointToPoint)
            return meeting.memberCount == 1;
        if (first.group == noId)
            return meeting.memberCount == 1 ||
                   !(isWholeJob(m_profile) ||
                     declaredSizeOf(m_found.members[meeting.firstMember]) == qsizetype{meeting.memberCount});
        // A group that the job does not declare may have members among the ranks that are not here.
        const CommunicationGroup& group = m_cluster.groups[first.group];
        return meeting.memberCount < group.members.size() || (group.id.isEmpty() && !isWholeJob(m_profile));
    }

    /// Without groups, a collective that matches nothing may be that of a group of one.
    bool isUnmatched(const Meeting& meeting) {
        const Exchange& first = at(m_found.members[meeting.firstMember]);
        const CommunicationGroup* group = first.group != noId ? &m_cluster.groups[first.group] : nullptr;
        if (first.isPointToPoint)
            return meeting.memberCount == 1 && isWholeJob(m_profile) &&
                   (group == nullptr || group->members == group->observed);
        return group != nullptr && meeting.memberCount < group->observed.size();
    }

    Ns recordedTransit(std::span<const ExchangeRef> members) {
        double transit = 0;
        for (const ExchangeRef ref : members)
            if (const auto& calls = m_profile.ranks[ref.rank].calls; at(ref).call != noId)
                transit = std::max(transit, calls->transitOf(calls->calls[at(ref).call]));
        return fromMilliseconds(transit);
    }

    /// No member can have the result of such a collective before all have come.
    bool needsAll(const Exchange& exchange) const {
        const std::string family = familyOfOperator(m_profile.strings->view(exchange.name));
        return family == "allreduce" || family == "allgather";
    }

    void split(Meeting& meeting) {
        constexpr Ns clockError = 100'000;
        constexpr Ns wrongMatch = 1'000'000;
        const auto members = m_found.membersOf(meeting);
        meeting.last = std::ranges::max(members, {}, [this](ExchangeRef ref) { return m_found.alignedStart(ref); });
        meeting.lacksMembers = lacksMembers(meeting);
        const Ns lastStart = m_found.alignedStart(meeting.last);
        const Ns transit = meeting.lacksMembers ? recordedTransit(members) : 0;
        std::map<std::int64_t, Ns> lastOfStage;
        if (std::ranges::any_of(members, [&](ExchangeRef ref) { return stageOf(ref) != stageOf(meeting.last); }))
            for (const ExchangeRef ref : members)
                lastOfStage[stageOf(ref)] = std::max(lastOfStage[stageOf(ref)], m_found.alignedStart(ref));
        for (const ExchangeRef ref : members) {
            Exchange& own = at(ref);
            own.leavesEarly = m_found.alignedEnd(ref) + clockError < lastStart;
            own.forPeers = own.leavesEarly ? 0 : std::min(lastStart - m_found.alignedStart(ref), own.end - own.start);
            if (!lastOfStage.empty())
                own.forOtherStages = std::min(own.forPeers, lastStart - lastOfStage[stageOf(ref)]);
            own.forAbsent = transit > 0 ? std::max<Ns>(0, own.transfer() - transit) : 0;
            own.isUnsplit = meeting.lacksMembers && transit == 0;
            own.isUnmatched =
                isUnmatched(meeting) || (m_found.alignedEnd(ref) + wrongMatch < lastStart && needsAll(own));
            m_found.unmatched += static_cast<int>(own.isUnmatched);
        }
    }

    const Profile& m_profile;
    const Cluster& m_cluster;
    Meetings m_found;
    std::vector<std::vector<std::int32_t>> m_exchangeOfCall;
    std::vector<std::vector<ExchangeRef>> m_batches; ///< Of each group of sends and receives.
};

Meetings findMeetings(const Profile& profile) {
    return MeetingSearch(profile).run();
}

} // namespace

bool isWholeJob(const Profile& profile) {
    const auto showsSize = [](const Rank& rank) { return rank.info.worldSize || rank.links || rank.calls; };
    return clusterOf(profile).missingRanks.empty() && profile.ranks.size() > 1 && showsSize(profile.ranks.front());
}

const Meetings& meetingsOf(const Profile& profile) {
    return derived<findMeetings>(profile);
}

} // namespace npulens
