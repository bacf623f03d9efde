#include "core/analyses/path/long_waits.h"

#include "core/derive/cluster/resolve.h"
#include "core/query/cluster_selection.h"
#include "core/result/late_rank.h"

namespace npulens {

Table longWaitTable(const Dataset& data, const Filter& scope, std::size_t most) {
    using Kind = Column::Kind;
    constexpr auto all = Column::Audience::All;
    const Profile& profile = data.profile();
    const Meetings& meetings = meetingsOf(profile);
    const Steps steps = clusterSteps(profile, scope);
    const auto waitOf = [&](ExchangeRef ref) {
        return scope.hasRank(profile.ranks[ref.rank].id) && includes(steps, meetings.at(ref).step)
                   ? meetings.at(ref).forPeers
                   : 0;
    };
    std::vector<ExchangeRef> longest;
    for (const Meeting& meeting : meetings.all)
        if (const ExchangeRef first = std::ranges::max(meetings.membersOf(meeting), {}, waitOf); waitOf(first) > 0)
            longest.push_back(first);
    const auto shown =
        longest.begin() + std::min<std::ptrdiff_t>(std::ssize(longest), static_cast<std::ptrdiff_t>(most));
    std::ranges::partial_sort(longest, shown, {},
                              [&](ExchangeRef ref) { return std::tuple(-waitOf(ref), ref.rank, ref.index); });

    Table table{Text::tr("Longest waits"),
                {{"name", Text::tr("Name")},
                 {"group", Text::tr("Group")},
                 {"step", Text::tr("Step"), Kind::Id},
                 {"rank", Text::tr("Rank"), Kind::Id},
                 {"wait_ns", Text::tr("Waited"), Kind::Duration, all,
                  Text::tr("From this rank's arrival to the last member's.")},
                 {"late_rank", Text::tr("Late rank"), Kind::Id, all, Text::tr("The member that arrived last.")},
                 {"doing", Text::tr("Late rank's activity"), Kind::Text, all,
                  Text::tr("What the late rank's device did meanwhile.")}}};
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const ExchangeRef ref : std::span(longest.begin(), shown)) {
        const Exchange& exchange = meetings.at(ref);
        const LateRank late = *lateRankOf(data, ref);
        table.rows.push_back({data.text(exchange.name),
                              exchange.group != noId ? groupLabel(clusterOf(profile).groups[exchange.group]) : Text(),
                              idCell(exchange.step), profile.ranks[ref.rank].id, exchange.forPeers, late.rank,
                              late.doing});
        leads.push_back(std::make_shared<const Lead>(late.lead));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    return table;
}

} // namespace npulens
