#include "core/derive/replay/clocks.h"

#include "core/base/statistics.h"
#include "core/derive/cluster/cluster.h"
#include "core/model/operator_names.h"

#include <numeric>

namespace npulens {
namespace {

/// Sets of ranks whose clocks are known against each other. What is learnt first holds.
class ClockSets {
public:
    explicit ClockSets(std::size_t ranks) : m_parents(ranks), m_shifts(ranks) {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    bool areTied(std::uint32_t one, std::uint32_t other) { return rootOf(one) == rootOf(other); }

    /// `offset` puts the times of `other` on the clock of `one`.
    void tie(std::uint32_t one, std::uint32_t other, Ns offset) {
        const std::uint32_t first = rootOf(one);
        const std::uint32_t second = rootOf(other);
        if (first == second)
            return;
        const Ns between = m_shifts[one] + offset - m_shifts[other];
        m_parents[std::max(first, second)] = std::min(first, second);
        m_shifts[std::max(first, second)] = first < second ? between : -between;
    }

    std::vector<Ns> shifts() {
        for (std::uint32_t rank = 0; rank < m_parents.size(); ++rank)
            rootOf(rank);
        return m_shifts;
    }

private:
    /// Afterwards the rank's shift leads to the root's clock.
    std::uint32_t rootOf(std::uint32_t rank) {
        std::uint32_t root = rank;
        Ns shift = 0;
        for (; m_parents[root] != root; root = m_parents[root])
            shift += m_shifts[root];
        m_parents[rank] = root;
        m_shifts[rank] = shift;
        return root;
    }

    std::vector<std::uint32_t> m_parents;
    std::vector<Ns> m_shifts;
};

/// The root of a broadcast or a reduction need not leave with the others.
bool endsForAllAtOnce(std::string_view name) {
    const std::string family = familyOfOperator(name);
    return family != "broadcast" && family != "scatter" &&
           (family != "reduce" || name.find("catter") != std::string_view::npos);
}

void tieByCollectives(const Profile& profile, const Meetings& meetings, ClockSets& clocks) {
    constexpr std::size_t enoughSamples = 64;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Ns>> offsets;
    QHash<std::int32_t, std::size_t> samplesOfGroup;
    for (const Meeting& meeting : meetings.all) {
        const auto members = meetings.membersOf(meeting);
        const Exchange& first = meetings.at(members.front());
        if (members.size() < 2 || samplesOfGroup[first.group] >= enoughSamples ||
            !endsForAllAtOnce(profile.strings->view(first.name)))
            continue;
        ++samplesOfGroup[first.group];
        for (const ExchangeRef member : members.subspan(1))
            offsets[{members.front().rank, member.rank}].push_back(first.end - meetings.at(member).end);
    }
    // The pairs whose ends agree best are believed first.
    std::vector<std::tuple<Ns, std::uint32_t, std::uint32_t, Ns>> pairs;
    pairs.reserve(offsets.size());
    for (auto& [ranks, samples] : offsets) {
        const Ns offset = lowerMedian(samples);
        for (Ns& sample : samples)
            sample = std::abs(sample - offset);
        pairs.emplace_back(samples.size() < 3 ? std::numeric_limits<Ns>::max() : upperMedian(samples), ranks.first,
                           ranks.second, offset);
    }
    std::ranges::sort(pairs);
    for (const auto& [scatter, one, other, offset] : pairs)
        clocks.tie(one, other, offset);
}

std::vector<Ns> earliestEnds(const std::vector<Exchange>& exchanges, std::int32_t group, Ns shift = 0) {
    constexpr std::size_t most = 100;
    std::vector<Ns> ends;
    for (const Exchange& exchange : exchanges)
        if (exchange.group == group && ends.size() < most)
            ends.push_back(exchange.end + shift);
    std::ranges::sort(ends);
    return ends;
}

/// The offset at which most ends of two ranks coincide. Clocks that already agree are left alone, since a regular
/// schedule fits at many offsets.
std::optional<Ns> offsetOfEnds(const std::vector<Ns>& own, const std::vector<Ns>& other,
                               Ns largest = std::numeric_limits<Ns>::max()) {
    std::vector<Ns> offsets;
    offsets.reserve(own.size() * other.size());
    for (const Ns one : own)
        for (const Ns another : other)
            if (std::abs(one - another) <= largest)
                offsets.push_back(one - another);
    std::ranges::sort(offsets);
    const auto within = [&offsets](Ns from, Ns to) {
        return std::span(std::ranges::lower_bound(offsets, from), std::ranges::upper_bound(offsets, to));
    };
    const std::size_t enough = std::min(own.size(), other.size()) / 4;
    // The ends of a send and its receive scatter more where they are on different hosts.
    for (const Ns together : {100'000, 500'000}) {
        std::span<Ns> densest;
        for (const Ns offset : offsets)
            if (const auto near = within(offset, offset + together); near.size() > densest.size())
                densest = near;
        const std::size_t asRecorded = within(-together, together).size();
        // Where collectives vouch for the clocks, a few ends suffice: batches that serve two neighbours often end
        // apart.
        const bool isVouchedFor = largest != std::numeric_limits<Ns>::max() && asRecorded * 2 > enough;
        if (isVouchedFor || (asRecorded > enough && asRecorded * 4 >= densest.size() * 3))
            return 0;
        if (densest.size() > std::max<std::size_t>(2, enough))
            return densest[densest.size() / 2];
    }
    return std::nullopt;
}

/// Calls `visit(one, other, group)` for the ranks that follow each other in a group of sends and receives.
template <typename Visit>
void forNeighbours(const Profile& profile, const Cluster& cluster, const Visit& visit) {
    for (std::int32_t group = 0; group < std::ssize(cluster.groups); ++group) {
        const std::vector<std::int64_t>& ranks = cluster.groups[group].observed;
        for (std::size_t next = 1; cluster.groups[group].pointToPoint && next < ranks.size(); ++next)
            if (const Rank* one = profile.findRank(ranks[next - 1]), *other = profile.findRank(ranks[next]);
                one != nullptr && other != nullptr)
                visit(static_cast<std::uint32_t>(one - profile.ranks.data()),
                      static_cast<std::uint32_t>(other - profile.ranks.data()), group);
    }
}

bool shareHost(const Profile& profile, std::uint32_t one, std::uint32_t other) {
    const QString& host = profile.ranks[one].info.host;
    return !host.isEmpty() && host == profile.ranks[other].info.host;
}

/// A slow member leaves a large collective many milliseconds after the others, while a send ends with its receive.
/// Where the two disagree, the sends are believed.
ClockSets tieByAllCommunication(const Profile& profile, const Cluster& cluster, const Meetings& meetings) {
    constexpr Ns largestError = 50'000'000;
    ClockSets coarse(profile.ranks.size());
    tieByCollectives(profile, meetings, coarse);
    const std::vector<Ns> shifts = coarse.shifts();
    ClockSets fine(profile.ranks.size());
    bool disagrees = false;
    forNeighbours(profile, cluster, [&](std::uint32_t one, std::uint32_t other, std::int32_t group) {
        if (!coarse.areTied(one, other))
            return;
        if (shareHost(profile, one, other)) {
            constexpr Ns noticeable = 500'000;
            fine.tie(one, other, 0);
            disagrees = disagrees || std::abs(shifts[other] - shifts[one]) > noticeable;
            return;
        }
        if (const auto error = offsetOfEnds(earliestEnds(meetings.ofRank[one], group, shifts[one]),
                                            earliestEnds(meetings.ofRank[other], group, shifts[other]), largestError)) {
            fine.tie(one, other, shifts[other] - shifts[one] + *error);
            disagrees = disagrees || *error != 0;
        }
    });
    if (!disagrees)
        return coarse;
    tieByCollectives(profile, meetings, fine);
    return fine;
}

} // namespace

std::vector<Ns> alignClocks(const Profile& profile, const Cluster& cluster, const Meetings& meetings) {
    ClockSets clocks = tieByAllCommunication(profile, cluster, meetings);
    const auto tieByEnds = [&](std::uint32_t one, std::uint32_t other, std::int32_t group) {
        if (!clocks.areTied(one, other))
            if (const auto offset = offsetOfEnds(earliestEnds(meetings.ofRank[one], group),
                                                 earliestEnds(meetings.ofRank[other], group)))
                clocks.tie(one, other, *offset);
    };
    forNeighbours(profile, cluster, tieByEnds);
    // The ends of ranks that do different work can coincide by chance, so a shared host counts first.
    for (std::uint32_t rank = 1; rank < profile.ranks.size(); ++rank)
        if (shareHost(profile, rank - 1, rank))
            clocks.tie(rank - 1, rank, 0);
    for (std::uint32_t rank = 1; rank < profile.ranks.size(); ++rank)
        tieByEnds(rank - 1, rank, noId);
    return clocks.shifts();
}

} // namespace npulens
