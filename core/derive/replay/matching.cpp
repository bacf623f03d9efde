#include "core/derive/replay/matching.h"

#include <QSet>

#include <algorithm>

namespace npulens {
namespace {

void sortByEnd(const Meetings& meetings, std::vector<ExchangeRef>& exchanges) {
    std::ranges::stable_sort(exchanges, {}, [&meetings](ExchangeRef ref) { return meetings.alignedEnd(ref); });
}

/// `earlier` ends first.
bool endTogether(const Meetings& meetings, ExchangeRef earlier, ExchangeRef later) {
    constexpr Ns clockError = 50'000;
    constexpr Ns alwaysNear = 500'000;
    const Ns lastStart = std::max(meetings.alignedStart(earlier), meetings.alignedStart(later));
    const Ns firstEnd = meetings.alignedEnd(earlier);
    // The longer the transfer, the further apart its ends may be.
    return lastStart <= firstEnd + clockError &&
           meetings.alignedEnd(later) - firstEnd <= std::max(alwaysNear, firstEnd - lastStart);
}

} // namespace

ExchangeSets matchCollectivesByTime(const Meetings& meetings, std::vector<ExchangeRef> alike) {
    sortByEnd(meetings, alike);
    ExchangeSets sets;
    QSet<std::uint32_t> ranks;
    for (const ExchangeRef ref : alike) {
        if (sets.empty() || ranks.contains(ref.rank) || !endTogether(meetings, sets.back().front(), ref)) {
            sets.emplace_back();
            ranks.clear();
        }
        sets.back().push_back(ref);
        ranks.insert(ref.rank);
    }
    return sets;
}

ExchangeSets pairByTime(const Meetings& meetings, std::vector<ExchangeRef> alike,
                        const std::function<bool(ExchangeRef, ExchangeRef)>& mayPair) {
    constexpr std::size_t nearest = 16;
    sortByEnd(meetings, alike);
    std::vector<std::tuple<Ns, std::size_t, std::size_t>> pairs;
    for (std::size_t one = 0; one < alike.size(); ++one)
        for (std::size_t other = one + 1; other < std::min(alike.size(), one + 1 + nearest); ++other)
            if (alike[one].rank != alike[other].rank && endTogether(meetings, alike[one], alike[other]) &&
                mayPair(alike[one], alike[other]))
                pairs.emplace_back(meetings.alignedEnd(alike[other]) - meetings.alignedEnd(alike[one]), one, other);
    std::ranges::sort(pairs);

    ExchangeSets sets;
    std::vector<std::optional<std::size_t>> setOf(alike.size());
    for (const auto& [distance, one, other] : pairs) {
        if (!setOf[one] && !setOf[other]) {
            setOf[one] = setOf[other] = sets.size();
            sets.push_back({alike[one], alike[other]});
        }
    }
    for (const auto& [distance, one, other] : pairs) {
        const std::size_t lone = setOf[one] ? other : one;
        const std::optional<std::size_t> set = setOf[one + other - lone];
        if (!setOf[lone] && set && std::ranges::count(sets[*set], alike[lone].rank, &ExchangeRef::rank) == 0) {
            setOf[lone] = set;
            sets[*set].push_back(alike[lone]);
        }
    }
    for (std::size_t index = 0; index < alike.size(); ++index)
        if (!setOf[index])
            sets.push_back({alike[index]});
    return sets;
}

} // namespace npulens
