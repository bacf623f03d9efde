#include "core/derive/replay/hidden_waits.h"

#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/derive/replay/tasks.h"

namespace npulens {
namespace {

constexpr Ns shortestHiddenWait = 1'000'000;

/// On the aligned clock.
struct LongGap {
    TimeRange time;
    std::uint32_t rank = 0;
    bool isExplained = false;
};

std::vector<LongGap> longGapsOf(const Rank& rank, std::uint32_t index, Ns shift) {
    std::vector<LongGap> gaps;
    // The host's events say why such a rank idles.
    if (!hasTimedKernels(rank) || hasHostSide(rank))
        return gaps;
    const KernelTable& kernels = rank.kernels;
    std::optional<Ns> busy;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (!isCounted(kernels.role[row]))
            continue;
        if (busy && kernels.start[row] - *busy >= shortestHiddenWait)
            gaps.push_back({TimeRange{*busy, kernels.start[row]}.shifted(shift), index});
        busy = std::max(busy, std::optional(kernels.end(row)));
    }
    return gaps;
}

class HiddenWaitSearch {
public:
    HiddenWaitSearch(const Profile& profile, std::int32_t firstMeeting)
        : m_profile(profile), m_shifts(meetingsOf(profile).shifts), m_firstMeeting(firstMeeting),
          m_gaps(profile.ranks.size()) {
        m_found.ofRank.resize(profile.ranks.size());
        parallelFor(m_gaps.size(), [this](std::size_t rank, std::size_t) {
            m_gaps[rank] = longGapsOf(m_profile.ranks[rank], rank, m_shifts[rank]);
        });
    }

    HiddenWaits run() && {
        std::set<std::vector<std::int64_t>> distinct;
        for (const CommunicationGroup& group : clusterOf(m_profile).groups)
            distinct.insert(group.observed);
        std::vector<std::vector<std::int64_t>> groups(distinct.begin(), distinct.end());
        std::ranges::stable_sort(groups, std::greater(), &std::vector<std::int64_t>::size);
        for (const std::vector<std::int64_t>& members : groups)
            search(members);
        for (std::vector<HiddenWait>& waits : m_found.ofRank)
            std::ranges::stable_sort(waits, {}, &HiddenWait::gapEnd);
        return std::move(m_found);
    }

private:
    void search(const std::vector<std::int64_t>& ids) {
        std::vector<std::uint32_t> members;
        std::vector<LongGap*> gaps;
        for (const std::int64_t id : ids) {
            if (const Rank* rank = m_profile.findRank(id); rank != nullptr && hasTimedKernels(*rank))
                for (LongGap& gap : m_gaps[members.emplace_back(rank - m_profile.ranks.data())])
                    if (!gap.isExplained)
                        gaps.push_back(&gap);
        }
        std::ranges::stable_sort(gaps, {}, [](const LongGap* gap) { return gap->time.end; });
        const auto endApart = [](const LongGap* one, const LongGap* next) {
            constexpr Ns alwaysTogether = 200'000;
            return one->rank == next->rank ||
                   next->time.end - one->time.end >
                       std::max(alwaysTogether, std::max(one->time.length(), next->time.length()) / 200);
        };
        for (auto first = gaps.begin(); first != gaps.end();) {
            const auto last = std::adjacent_find(first, gaps.end(), endApart);
            const auto next = last == gaps.end() ? last : last + 1;
            if (next - first > 1)
                meet(members, {first, next});
            first = next;
        }
    }

    /// Every member must be idle when the first of `together` ends, since all are taken to have come by then.
    void meet(const std::vector<std::uint32_t>& members, std::span<LongGap* const> together) {
        const Ns firstEnd = together.front()->time.end;
        std::vector<const LongGap*> idle;
        Ns lastArrival = 0;
        for (const std::uint32_t rank : members) {
            const auto gap =
                std::ranges::lower_bound(m_gaps[rank], firstEnd, {}, [](const LongGap& each) { return each.time.end; });
            if (gap == m_gaps[rank].end() || gap->time.start >= firstEnd)
                return;
            idle.push_back(&*gap);
            lastArrival = std::max(lastArrival, gap->time.start);
        }
        // Hosts that do the same work after a collective also end their gaps together, but they begin together too.
        const Ns least = std::max(shortestHiddenWait, 10 * (together.back()->time.end - firstEnd));
        if (std::ranges::none_of(together, [&](const LongGap* gap) { return lastArrival - gap->time.start > least; }))
            return;
        const std::int32_t meeting = m_firstMeeting + m_found.count++;
        for (const LongGap* gap : idle)
            m_found.ofRank[gap->rank].push_back({gap->time.end - m_shifts[gap->rank], meeting,
                                                 !gap->isExplained && gap->time.end <= together.back()->time.end
                                                     ? std::optional(lastArrival)
                                                     : std::nullopt});
        for (LongGap* gap : together)
            gap->isExplained = true;
    }

    const Profile& m_profile;
    const std::vector<Ns>& m_shifts;
    std::int32_t m_firstMeeting;
    std::vector<std::vector<LongGap>> m_gaps;
    HiddenWaits m_found;
};

} // namespace

HiddenWaits findHiddenWaits(const Profile& profile, std::int32_t firstMeeting) {
    return HiddenWaitSearch(profile, firstMeeting).run();
}

} // namespace npulens
