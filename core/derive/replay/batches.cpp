#include "core/derive/replay/batches.h"

#include "core/base/statistics.h"

#include <map>

namespace npulens {
namespace {

Ns longestTransfer(Ns usual) {
    constexpr Ns slack = 200'000;
    return 2 * usual + slack;
}

/// By rank, each in the order of its starts.
using BatchesOfRanks = std::map<std::uint32_t, std::vector<ExchangeRef>>;

/// Of each neighbour, a batch that ran at the same time and is not in its meeting: the one whose coming ended the wait,
/// or else the first.
std::vector<ExchangeRef> otherPartnersOf(const Meetings& meetings, ExchangeRef own, Ns transfer,
                                         const BatchesOfRanks& ofRanks,
                                         const std::function<bool(ExchangeRef, ExchangeRef)>& areNeighbours) {

    const auto startOf = [&meetings](ExchangeRef ref) { return meetings.alignedStart(ref); };
    std::vector<ExchangeRef> partners;
    for (const auto& [rank, batches] : ofRanks) {
        if (rank == own.rank || !areNeighbours(own, batches.front()))
            continue;
        const auto next = std::ranges::upper_bound(batches, meetings.alignedEnd(own) - transfer / 2, {}, startOf);
        auto first = next;
        while (first != batches.begin() && meetings.alignedEnd(first[-1]) > startOf(own))
            --first;
        if (first == next)
            continue;
        const ExchangeRef partner =
            meetings.alignedEnd(own) - startOf(next[-1]) <= longestTransfer(transfer) ? next[-1] : *first;
        if (meetings.at(partner).meeting != meetings.at(own).meeting)
            partners.push_back(partner);
    }
    std::ranges::sort(partners, {}, startOf);
    return partners;
}

} // namespace

void linkBothNeighbours(Meetings& meetings, const std::vector<ExchangeRef>& batches,
                        const std::function<bool(ExchangeRef, ExchangeRef)>& areNeighbours,
                        const std::function<Ns(ExchangeRef)>& recordedTransit) {
    BatchesOfRanks ofRanks;
    std::vector<Ns> transfers;
    for (const ExchangeRef ref : batches) {
        ofRanks[ref.rank].push_back(ref);
        if (meetings.all[meetings.at(ref).meeting].memberCount > 1)
            transfers.push_back(meetings.at(ref).transfer());
    }
    if (ofRanks.size() < 3 || transfers.empty())
        return;
    for (auto& [rank, own] : ofRanks)
        std::ranges::sort(own, {}, &ExchangeRef::index);
    const Ns usual = lowerMedian(transfers);

    std::vector<Meetings::OtherPartners> found;
    std::size_t explained = 0;
    for (const ExchangeRef ref : batches) {
        const Ns transfer = std::max(usual, recordedTransit(ref));
        std::vector<ExchangeRef> partners = otherPartnersOf(meetings, ref, transfer, ofRanks, areNeighbours);
        if (partners.empty())
            continue;
        const Ns longest = longestTransfer(transfer);
        const Ns left = meetings.alignedEnd(ref) - meetings.alignedStart(partners.back());
        explained += static_cast<std::size_t>(meetings.at(ref).transfer() > longest && left <= longest);
        if (std::min(left, meetings.at(ref).transfer()) <= longest)
            found.push_back({ref, std::move(partners)});
    }
    // A coincidence or two prove nothing.
    if (explained < 2 || explained * 50 < batches.size())
        return;
    for (Meetings::OtherPartners& each : found) {
        Exchange& own = meetings.ofRank[each.own.rank][each.own.index];
        own.forPeers =
            std::max(own.forPeers, meetings.alignedStart(each.partners.back()) - meetings.alignedStart(each.own));
        own.forOtherStages = own.forPeers;
        own.forAbsent = 0;
        own.isUnsplit = false;
        meetings.unmatched -= static_cast<int>(std::exchange(own.isUnmatched, false));
        own.otherPartners = static_cast<std::int32_t>(meetings.otherPartners.size());
        for (const ExchangeRef partner : each.partners)
            meetings.awaitedOn[partner.rank].emplace(partner.index, own.otherPartners);
        meetings.otherPartners.push_back(std::move(each));
    }
}

} // namespace npulens
