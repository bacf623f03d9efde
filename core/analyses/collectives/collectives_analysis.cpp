#include "core/analyses/collectives/collectives_analysis.h"

#include "core/analyses/collectives/exchange_costs.h"
#include "core/analyses/collectives/exchange_outliers.h"
#include "core/result/advice_result.h"

namespace npulens {
namespace {

Result runCollectives(const Context& context) {
    const ExchangeScope scope(context.profile(), context.filter);
    const bool isBrief = context.purpose == Purpose::Report;
    const std::size_t most = context.arguments.count("top").value_or(isBrief ? 8 : 15);
    TypeCosts costs = typeCostsOf(scope);
    Outliers late = lateArrivalsOf(scope, context.arguments.count("top").value_or(isBrief ? most : SIZE_MAX));
    Outliers slow = slowTransfersOf(scope, context.arguments.count("top").value_or(isBrief ? most : SIZE_MAX));

    Section section{Text::tr("Collectives")};
    std::vector<ResultBlock>& blocks = section.blocks;

    blocks.emplace_back(
        costs.pooled.rows.empty()
            ? Text::tr("These ranks and steps have no communication operators.")
            : Text::sentences({late.summary, slow.summary,
                               Text::tr("Times are totals over the chosen steps, and include waiting.")}));
    const bool hasVerdict = context.arguments.flag("verdict");
    if (hasVerdict)
        blocks.emplace_back(FindingList{context.advice(), FindingList::Style::Verdict});
    blocks.emplace_back(Listing{"types", std::move(costs.pooled)});
    blocks.emplace_back(Listing{"late_ranks", std::move(late.table)});
    blocks.emplace_back(Listing{"slow_transfers", std::move(slow.table)});
    if (!isBrief) {
        blocks.emplace_back(Listing{"operators", longestOperatorTable(scope, most)});
        blocks.emplace_back(Listing{"ranks", std::move(costs.ofRanks)});
    }
    Result result{.sections = {std::move(section)}};
    if (hasVerdict)
        result.json = verdictWithTables(context.data, context.advice(), result.tables());
    return result;
}

} // namespace

Analysis collectivesAnalysis() {
    return {
        .id = "collectives",
        .title = Text::tr("Collectives"),
        .help = Text::tr("List communication by type and rank, late ranks, and slow transfers"),
        .needs = {Need::Cluster},
        .parameters = {topParameter(),
                       {"verdict", Parameter::Kind::Flag, Text::tr("Add the verdict on stragglers and slow links")}},
        .examples = {"./profile --verdict", "./profile --table ranks -o communication.csv"},
        .run = runCollectives};
}

} // namespace npulens
