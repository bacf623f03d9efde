#include "core/analyses/collectives/exchange_costs.h"

#include "core/base/append.h"
#include "core/result/duration_spread.h"

#include <algorithm>

namespace npulens {
namespace {

void addCostColumns(Table& table) {
    using Kind = Column::Kind;
    append(table.columns, std::vector<Column>{{"count", Text::tr("Count"), Kind::Count},
                                              {"total_ns", Text::tr("Total"), Kind::Duration},
                                              {"mean_ns", Text::tr("Mean"), Kind::Duration},
                                              {"min_ns", Text::tr("Min"), Kind::Duration},
                                              {"median_ns", Text::tr("Median"), Kind::Duration},
                                              {"max_ns", Text::tr("Max"), Kind::Duration}});
    append(table.columns, scatterColumns());
}

Row withCostCells(Row row, const DurationSpread& spread) {
    append(row, Row{spread.count, spread.total, spread.mean(), spread.min, spread.median, spread.max});
    append(row, scatterCells(spread));
    return row;
}

} // namespace

TypeCosts typeCostsOf(const ExchangeScope& scope) {
    struct OfType {
        Ns total = 0;
        std::map<std::int64_t, std::vector<Ns>> ofRank;
    };
    std::map<std::string_view, OfType> ofType;
    const Meetings& meetings = scope.meetings();
    for (ExchangeRef ref; ref.rank < meetings.ofRank.size(); ++ref.rank) {
        for (ref.index = 0; ref.index < meetings.ofRank[ref.rank].size(); ++ref.index) {
            if (scope.has(ref)) {
                OfType& own = ofType[scope.typeOf(ref)];
                own.total += scope.durationOf(ref);
                own.ofRank[scope.rankOf(ref)].push_back(scope.durationOf(ref));
            }
        }
    }
    std::multimap<Ns, std::string_view, std::greater<>> order;
    for (const auto& [type, own] : ofType)
        order.emplace(own.total, type);

    const Column typeColumn{"type", Text::tr("Type"), Column::Kind::Name};
    TypeCosts costs{
        {Text::tr("Communication by type"), {typeColumn, {"rank_count", Text::tr("Rank count"), Column::Kind::Count}}},
        {Text::tr("Communication by type and rank"), {typeColumn, {"rank", Text::tr("Rank"), Column::Kind::Id}}}};
    addCostColumns(costs.pooled);
    addCostColumns(costs.ofRanks);
    for (const auto& [total, type] : order) {
        const QString name = QString::fromUtf8(bytesOf(type));
        std::vector<Ns> all;
        for (auto& [rank, durations] : ofType[type].ofRank) {
            append(all, durations);
            costs.ofRanks.rows.push_back(withCostCells({name, rank}, DurationSpread::of(std::move(durations))));
        }
        costs.pooled.rows.push_back(
            withCostCells({name, std::ssize(ofType[type].ofRank)}, DurationSpread::of(std::move(all))));
    }
    return costs;
}

Table longestOperatorTable(const ExchangeScope& scope, std::size_t most) {
    const Meetings& meetings = scope.meetings();
    std::vector<std::pair<Ns, const Meeting*>> byMean;
    for (const Meeting& meeting : meetings.all) {
        Ns total = 0;
        for (const ExchangeRef ref : meetings.membersOf(meeting))
            total += scope.durationOf(ref);
        if (scope.has(meeting))
            byMean.emplace_back(-total / std::int64_t{meeting.memberCount}, &meeting);
    }
    const std::size_t count = std::min(most, byMean.size());
    std::ranges::partial_sort(byMean, byMean.begin() + static_cast<std::ptrdiff_t>(count));

    Table table{Text::tr("Longest operators"), ExchangeScope::nameColumns()};
    addCostColumns(table);
    *std::ranges::find(table.columns, "count", &Column::key) = {"rank_count", Text::tr("Rank count"),
                                                                Column::Kind::Count};
    std::ranges::find(table.columns, "total_ns", &Column::key)->audience = Column::Audience::Programs;
    append(table.columns,
           std::vector<Column>{{"min_rank", Text::tr("Shortest on rank"), Column::Kind::Id, Column::Audience::All,
                                Text::tr("The rank that has the shortest call.")},
                               {"max_rank", Text::tr("Longest on rank"), Column::Kind::Id, Column::Audience::All,
                                Text::tr("The rank that has the longest call.")}});
    const auto durationOf = [&scope](ExchangeRef ref) { return scope.durationOf(ref); };
    std::vector<std::shared_ptr<const Lead>> leads;
    for (const auto& [mean, meeting] : std::span(byMean).first(count)) {
        const std::span<const ExchangeRef> members = meetings.membersOf(*meeting);
        std::vector<Ns> durations(members.size());
        std::ranges::transform(members, durations.begin(), durationOf);
        Row row = withCostCells(scope.nameCells(*meeting), DurationSpread::of(std::move(durations)));
        append(row, Row{scope.rankOf(std::ranges::min(members, {}, durationOf)),
                        scope.rankOf(std::ranges::max(members, {}, durationOf))});
        table.rows.push_back(std::move(row));
        leads.push_back(scope.leadTo(*meeting));
    }
    table.leadOf = [leads](std::size_t row) { return leads[row]; };
    return table;
}

} // namespace npulens
