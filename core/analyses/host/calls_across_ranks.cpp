#include "core/analyses/host/calls_across_ranks.h"

#include "core/query/grouping.h"

namespace npulens {

void CallsAcrossRanks::add(std::int64_t rank, std::span<const HostCall> calls) {
    m_ranks += static_cast<int>(!calls.empty());
    for (const HostCall& call : calls) {
        Pooled& pooled = m_ofName[call.name];
        const bool isFirst = pooled.ranks++ == 0;
        if (isFirst || call.durations.min < pooled.durations.min)
            pooled.minRank = rank;
        if (isFirst || call.durations.max > pooled.durations.max)
            pooled.maxRank = rank;
        if (call.self > pooled.onWorstRank) {
            pooled.worstRank = rank;
            pooled.onWorstRank = call.self;
        }
        pooled.durations.pool(call.durations);
        pooled.self += call.self;
        pooled.total += call.total;
        m_self += call.self;
    }
}

Table CallsAcrossRanks::table(std::size_t most) const {
    using Kind = Column::Kind;
    constexpr Column::Audience all = Column::Audience::All;
    constexpr Column::Audience programs = Column::Audience::Programs;
    Table table{
        Text::tr("Runtime calls across all ranks"),
        {{"name", Text::tr("Name")},
         {"rank_count", Text::tr("Rank count"), Kind::Count},
         {"count", Text::tr("Count"), Kind::Count},
         {"self_ns", Text::tr("Self"), Kind::Duration},
         {"share", Text::tr("Share"), Kind::Share},
         {"worst_rank", Text::tr("Top rank"), Kind::Id, all, Text::tr("The rank that spends the most time in it.")},
         {"worst_ns", Text::tr("On that rank"), Kind::Duration, all, Text::tr("Its time on that rank.")},
         {"total_ns", Text::tr("Total"), Kind::Duration},
         {"mean_ns", Text::tr("Mean"), Kind::Duration},
         {"max_ns", Text::tr("Max"), Kind::Duration},
         {"max_rank", Text::tr("Longest on rank"), Kind::Id, all, Text::tr("The rank that has the longest call.")},
         {"min_ns", Text::tr("Min"), Kind::Duration, programs},
         {"min_rank", Text::tr("Shortest on rank"), Kind::Id, programs},
         {"std_ns", Text::tr("Standard deviation"), Kind::Duration, programs}}};
    std::multimap<Ns, QString, std::greater<>> order;
    for (const auto& [name, pooled] : m_ofName)
        order.emplace(pooled.self, name);
    for (auto entry = order.begin(); m_ranks > 1 && entry != order.end() && table.rows.size() < most; ++entry) {
        const Pooled& pooled = m_ofName.at(entry->second);
        const DurationSpread& spread = pooled.durations;
        table.rows.push_back({entry->second, pooled.ranks, spread.count, pooled.self, shareOf(pooled.self, m_self),
                              pooled.worstRank, pooled.onWorstRank, pooled.total, spread.mean(), spread.max,
                              pooled.maxRank, spread.min, pooled.minRank, optionalCell(spread.deviation())});
    }
    return table;
}

} // namespace npulens
