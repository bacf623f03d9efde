#include "core/derive/parallel/link_use.h"

#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/derived.h"
#include "core/derive/parallel/traffic.h"
#include "core/derive/work/peak.h"

#include <algorithm>

namespace npulens {
namespace {

/// The rates, in GB/s one way, that the links of a job allow.
class LinkRates {
public:
    explicit LinkRates(const Profile& profile)
        : m_profile(profile), m_groups(clusterOf(profile).groups), m_hccs(profile.strings->find("HCCS")),
          m_rates(workRulesOf(profile).linkRates), m_targets(m_groups.size()) {
        const StringId sio = profile.strings->find("SIO");
        for (std::size_t group = 0; group < m_groups.size(); ++group) {
            for (const Link& link : m_groups[group].links) {
                m_isSwitched = m_isSwitched || (link.transport == sio && sio != StringId::None && link.size > 0);
                if (link.transport == m_hccs && !link.isLocal())
                    m_targets[group][link.source.rank].insert(link.target);
            }
        }
    }

    double of(const Rank& rank, std::int32_t group, StringId transport) const {
        const double whole = m_rates.value(m_profile.strings->text(transport).toLower());
        if (transport != m_hccs || m_isSwitched)
            return whole;
        return std::min(whole, static_cast<double>(peersOnHost(rank, group)) * m_rates.value("hccs_per_peer"));
    }

private:
    /// In a mesh, a device has one link to each other device of its host.
    std::int64_t peersOnHost(const Rank& rank, std::int32_t index) const {
        const CommunicationGroup& group = m_groups[index];
        if (group.pointToPoint)
            return 1;
        const auto linked = m_targets[index].find(static_cast<std::int32_t>(rank.id));
        const std::int64_t seen = linked != m_targets[index].end() ? std::ssize(linked->second) : 0;
        const std::int64_t beside = std::ranges::count_if(group.members, [&](std::int64_t member) {
            const Rank* other = m_profile.findRank(member);
            return other != nullptr && other != &rank && other->info.host == rank.info.host;
        });
        return rank.info.host.isEmpty() && seen > 0 ? seen : std::max(seen, beside);
    }

    const Profile& m_profile;
    const std::vector<CommunicationGroup>& m_groups;
    StringId m_hccs;
    QMap<QString, double> m_rates;
    std::vector<std::map<std::int32_t, std::set<LinkEnd>>> m_targets; ///< By group and source.
    bool m_isSwitched = false; ///< Chips of two dies, which SIO joins, reach the others through a switch.
};

std::vector<LinkUse> linkUseOfRank(const Profile& profile, std::size_t index, const LinkRates& rates) {
    // A smaller message takes its latency, whatever the link's speed.
    constexpr double leastMegabytes = 0.1;
    const Rank& rank = profile.ranks[index];
    const std::vector<Exchange>& exchanges = meetingsOf(profile).ofRank[index];
    std::map<std::tuple<std::uint32_t, std::string_view, std::int32_t>, LinkUse> sums;
    std::map<std::pair<std::int32_t, StringId>, double> knownRates;
    for (std::size_t each = 0; each < exchanges.size(); ++each) {
        const Exchange& exchange = exchanges[each];
        if (exchange.call == noId || exchange.group == noId)
            continue;
        const Call& call = rank.calls->calls[exchange.call];
        const std::uint32_t role = trafficOf(profile).ofRank[index][each].role;
        for (const Transfer* part : linkTransfers(*profile.strings, *rank.calls, call)) {
            // A transport's time adds up the links that worked side by side.
            const double time = std::min(part->time, rank.calls->transitOf(call));
            if (part->size < leastMegabytes || time <= 0)
                continue;
            const auto [rate, isNew] = knownRates.try_emplace({exchange.group, part->transport});
            if (isNew)
                rate->second = rates.of(rank, exchange.group, part->transport);
            LinkUse& sum = sums.try_emplace({role, profile.strings->view(part->transport), exchange.step},
                                            LinkUse{role, part->transport, exchange.step})
                               .first->second;
            ++sum.calls;
            sum.megabytes += part->size;
            sum.milliseconds += time;
            sum.possibleMegabytes += time * rate->second;
        }
    }
    std::vector<LinkUse> uses;
    uses.reserve(sums.size());
    for (const auto& [key, use] : sums)
        uses.push_back(use);
    return uses;
}

std::vector<std::vector<LinkUse>> findLinkUse(const Profile& profile) {
    // Workers must not wait for each other to derive it.
    trafficOf(profile);
    const LinkRates rates(profile);
    std::vector<std::vector<LinkUse>> ranks(profile.ranks.size());
    parallelFor(ranks.size(),
                [&](std::size_t rank, std::size_t) { ranks[rank] = linkUseOfRank(profile, rank, rates); });
    return ranks;
}

} // namespace

const std::vector<std::vector<LinkUse>>& linkUseOf(const Profile& profile) {
    return derived<findLinkUse>(profile);
}

} // namespace npulens
