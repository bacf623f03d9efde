#include "core/analyses/experts/experts_analysis.h"

#include "core/base/format.h"
#include "core/derive/parallel/expert_work.h"
#include "core/derive/parallel/step_choice.h"
#include "core/derive/replay/meetings.h"
#include "core/result/job_tables.h"
#include "core/result/picture.h"

#include <cmath>

namespace npulens {
namespace {

/// One rank of an expert group, per step.
struct ExpertRank {
    std::uint32_t index = 0;
    std::int64_t id = 0;
    ExpertLoad load;
    std::optional<double> overMean;
    std::array<std::optional<Ns>, 4> moving; ///< Waiting and transfer of the dispatch, then of the combine.
};

struct ExpertGroupLoad {
    std::set<std::int64_t> members;
    std::vector<ExpertRank> ranks;
    Ns mean = 0;
    Ns delay = 0;
    std::optional<ExpertRank> busiest; ///< Empty unless two ranks can be compared.
    std::optional<std::int64_t> tokenSpread;
};

ExpertRank expertRankOf(const Profile& profile, std::uint32_t index, const Steps& steps) {
    const StepChoice choice(profile, index, steps);
    const std::vector<Exchange>& exchanges = meetingsOf(profile).ofRank[index];
    std::array<Ns, 4> sums{};
    std::array<bool, 2> occurs{};
    bool isSplit = true;
    for (const TokenExchange token : expertWorkOf(profile)[index].exchanges) {
        const Exchange& exchange = exchanges[token.index];
        if (!choice.has(exchange.step, {exchange.start, exchange.end}))
            continue;
        const Ns turn = exchange.start + exchange.waiting();
        sums[token.isCombine ? 2 : 0] += choice.cut({exchange.start, turn}).length();
        sums[token.isCombine ? 3 : 1] += choice.cut({turn, exchange.end}).length();
        occurs[token.isCombine ? 1 : 0] = true;
        // With some of its members, the waiting for those is known.
        isSplit = isSplit && !(exchange.isUnsplit && meetingsOf(profile).all[exchange.meeting].memberCount < 2);
    }
    ExpertRank rank{index, profile.ranks[index].id, expertLoadOf(profile, index, steps)};
    for (std::size_t part = 0; part < sums.size(); ++part)
        if (isSplit && occurs[part / 2])
            rank.moving[part] = choice.perStep(sums[part]);
    return rank;
}

ExpertGroupLoad groupLoadOf(const Profile& profile, const ExpertGroup& group, const Steps& steps) {
    ExpertGroupLoad result{{group.members.begin(), group.members.end()}};
    std::vector<std::int64_t> tokens;
    Ns total = 0;
    std::int64_t working = 0;
    for (const std::uint32_t index : group.ranks) {
        const ExpertLoad load = result.ranks.emplace_back(expertRankOf(profile, index, steps)).load;
        total += load.time;
        working += static_cast<int>(load.time > 0);
        result.delay += load.delay;
        if (load.tokens)
            tokens.push_back(*load.tokens);
    }
    result.mean = total / std::max<std::int64_t>(1, working);
    for (ExpertRank& rank : result.ranks) {
        if (working < 2 || rank.load.time == 0)
            continue;
        rank.overMean = shareOf(rank.load.time * working, total);
        if (!result.busiest || std::pair(rank.load.time, rank.load.tokens) >
                                   std::pair(result.busiest->load.time, result.busiest->load.tokens))
            result.busiest = rank;
    }
    if (tokens.size() > 1)
        result.tokenSpread = std::ranges::max(tokens) - std::ranges::min(tokens);
    return result;
}

Column expertColumn(const char* key, const Text& title, Column::Kind kind, const Text& meaning) {
    return {key, title, kind, Column::Audience::All, meaning};
}

std::vector<Column> withMovingColumns(std::vector<Column> columns) {
    const Text waiting = Text::tr("The time per step until the last rank has arrived.");
    const Text transfer = Text::tr("The time per step after the last rank has arrived.");
    const auto kind = Column::Kind::Duration;
    columns.insert(columns.end(), {expertColumn("dispatch_wait_ns", Text::tr("Dispatch waiting"), kind, waiting),
                                   expertColumn("dispatch_transfer_ns", Text::tr("Dispatch transfer"), kind, transfer),
                                   expertColumn("combine_wait_ns", Text::tr("Combine waiting"), kind, waiting),
                                   expertColumn("combine_transfer_ns", Text::tr("Combine transfer"), kind, transfer)});
    return columns;
}

Column expertTimeColumn() {
    return expertColumn("expert_ns", Text::tr("Expert time"), Column::Kind::Duration,
                        Text::tr("The time per step of the kernels that work on routed tokens."));
}

Cell timeOrNone(Ns time) {
    return time > 0 ? Cell(time) : Cell();
}

Table expertGroupTable(const std::vector<ExpertGroupLoad>& groups, const Filter& scope) {
    using Kind = Column::Kind;
    Table table{Text::tr("Expert groups (mean across ranks)"),
                withMovingColumns({{"ranks", Text::tr("Ranks"), Kind::Id},
                                   expertColumn("busiest_rank", Text::tr("Busiest rank"), Kind::Id,
                                                Text::tr("The rank with the most expert time.")),
                                   expertColumn("imbalance", Text::tr("Imbalance"), Kind::Factor,
                                                Text::tr("Its expert time divided by the group's mean.")),
                                   expertTimeColumn(),
                                   expertColumn("delay_ns", Text::tr("Lost to routing"), Kind::Duration,
                                                Text::tr("How much longer each layer's busiest rank takes per step "
                                                         "than it would with evenly routed tokens.")),
                                   expertColumn("token_spread", Text::tr("Token spread"), Kind::Count,
                                                Text::tr("The largest token count of a rank minus the smallest."))})};
    std::vector<Filter> filters;
    for (const ExpertGroupLoad& group : groups) {
        const std::optional<ExpertRank>& busiest = group.busiest;
        Row row{idsCell(group.members),
                busiest ? Cell(busiest->id) : Cell(),
                busiest ? Cell(busiest->overMean.value_or(1)) : Cell(),
                timeOrNone(group.mean),
                busiest ? Cell(group.delay) : Cell(),
                optionalCell(group.tokenSpread)};
        for (std::size_t part = 0; part < ExpertRank().moving.size(); ++part) {
            Ns sum = 0;
            std::int64_t count = 0;
            for (const ExpertRank& rank : group.ranks) {
                sum += rank.moving[part].value_or(0);
                count += static_cast<int>(rank.moving[part].has_value());
            }
            row.push_back(count > 0 ? Cell(sum / count) : Cell());
        }
        table.rows.push_back(std::move(row));
        Filter& filter = filters.emplace_back(Filter{.steps = scope.steps, .time = scope.time});
        for (const ExpertRank& rank : group.ranks)
            filter.ranks.insert(rank.id);
    }
    table.leadOf = [filters](std::size_t row) {
        return std::make_shared<const Lead>(Lead{Lead::Place::Here, filters[row]});
    };
    return table;
}

Table expertRankTable(const std::vector<ExpertRank>& ranks) {
    using Kind = Column::Kind;
    Table table{
        Text::tr("Each rank, per step"),
        withMovingColumns(
            {{"rank", Text::tr("Rank"), Kind::Id},
             expertTimeColumn(),
             expertColumn("over_mean", Text::tr("Relative to group"), Kind::Factor,
                          Text::tr("Its expert time divided by the group's mean.")),
             expertColumn("tokens", Text::tr("Tokens"), Kind::Count,
                          Text::tr("The mean number of rows that its experts get per layer, including padding."))})};
    for (const ExpertRank& rank : ranks) {
        Row row{rank.id, timeOrNone(rank.load.time), rank.overMean ? Cell(*rank.overMean) : Cell(),
                optionalCell(rank.load.tokens)};
        for (const std::optional<Ns>& time : rank.moving)
            row.push_back(optionalCell(time));
        table.rows.push_back(std::move(row));
    }
    return table;
}

/// The ranks of a group stand side by side. Empty if none has expert kernels.
GridChart expertHeatMap(const std::shared_ptr<const Dataset>& data, const std::vector<ExpertRank>& ranks,
                        const Filter& scope) {
    const Profile& profile = data->profile();
    std::map<std::int32_t, std::vector<double>> ofLayer;
    GridChart chart{.rowTitle = Text::tr("Layer"), .columnTitle = Text::tr("Rank")};
    for (std::size_t column = 0; column < ranks.size(); ++column) {
        const StepChoice choice(profile, ranks[column].index, scope.steps);
        std::map<std::int32_t, Ns> times;
        for (const ExpertRun& run : expertWorkOf(profile)[ranks[column].index].runs)
            if (choice.has(run.step, run.span))
                times[run.layer] += run.time;
        for (const auto& [layer, time] : times)
            ofLayer.try_emplace(layer, ranks.size(), NAN).first->second[column] =
                static_cast<double>(choice.perStep(time));
        chart.columns << QString::number(ranks[column].id);
    }
    std::vector<std::int32_t> layers;
    for (const auto& [layer, values] : ofLayer) {
        layers.push_back(layer);
        chart.rows << (layer == noId ? QString("–") : QString::number(layer));
        chart.values.insert(chart.values.end(), values.begin(), values.end());
    }
    const auto name = [layers, ids = chart.columns](std::size_t row, std::size_t column) {
        return Text::list({Text::tr("Rank %1").arg(ids[static_cast<qsizetype>(column)]),
                           layers[row] == noId ? Text() : Text::tr("Layer %1").arg(layers[row])});
    };
    chart.describe = [name, values = chart.values, width = ranks.size()](std::size_t row, std::size_t column) {
        const double time = values[row * width + column];
        return Text::lines(
            {name(row, column), std::isnan(time) ? Text() : Text::literal(formatDuration(std::llround(time)))});
    };
    chart.leadOf = [data, ranks, scope, layers, name](std::size_t row, std::size_t column) {
        const ExpertRank& rank = ranks[column];
        const StepChoice choice(data->profile(), rank.index, scope.steps);
        Lead lead{Lead::Place::Timeline, scope, name(row, column)};
        for (const ExpertRun& run : expertWorkOf(data->profile())[rank.index].runs)
            if (run.layer == layers[row] && choice.has(run.step, run.span))
                lead.where[rank.id].add({run.rows});
        return lead.where.empty() ? std::nullopt : std::optional(lead);
    };
    return chart;
}

/// Totals say nothing of routing: ranks may be busy in turn, and a slow device takes longer for an even share.
Text describeRouting(const std::vector<ExpertGroupLoad>& groups) {
    constexpr double notable = 0.05;
    const ExpertGroupLoad& worst = *std::ranges::max_element(groups, {}, &ExpertGroupLoad::delay);
    if (shareOf(worst.delay, worst.mean) > notable)
        return Text::tr("Summed over the layers, uneven routing costs ranks %1 the most: %2.")
            .arg(formatRangesBriefly(worst.members))
            .arg(formatDuration(worst.delay));
    const std::optional<ExpertRank>& busiest = groups.front().busiest;
    return busiest && busiest->overMean > 1 + notable &&
                   groups.front().delay * 4 < busiest->load.time - groups.front().mean
               ? Text::tr("Routing is not the cause, since its other kernels take longer too.")
               : Text();
}

Text describeUncompared(const std::vector<ExpertGroupLoad>& groups) {
    std::set<std::int64_t> left;
    for (const ExpertGroupLoad& group : groups) {
        left.insert(group.members.begin(), group.members.end());
        for (const ExpertRank& rank : group.ranks)
            if (rank.overMean)
                left.erase(rank.id);
    }
    return left.empty() ? Text()
                        : Text::tr("These ranks are missing or could not be compared, and may be busier: %1.")
                              .arg(formatRangesBriefly(left));
}

Text describeExperts(const std::vector<ExpertGroupLoad>& groups) {
    if (groups.empty())
        return Text::sentences({Text::tr("The capture shows no expert parallelism."),
                                Text::tr("If the job has experts, capture all ranks of an expert group, and open the "
                                         "folder that holds them all.")});
    const std::optional<ExpertRank>& busiest = groups.front().busiest;
    if (!busiest)
        return Text::tr("No two ranks of an expert group have grouped matmuls here, so their load cannot be compared.");
    return Text::sentences({Text::tr("Rank %1 has the busiest experts, at %2 the group mean.")
                                .arg(busiest->id)
                                .arg(formatFactor(busiest->overMean.value_or(1))),
                            describeRouting(groups), describeUncompared(groups)});
}

Result runExperts(const Context& context) {
    const Profile& profile = context.profile();
    const Filter scope = context.filter.scope();
    std::vector<ExpertGroupLoad> groups;
    std::vector<ExpertRank> ranks;
    for (const ExpertGroup& group : expertGroupsOf(profile))
        if (std::ranges::any_of(group.members, [&scope](std::int64_t id) { return scope.hasRank(id); }))
            std::ranges::copy_if(groups.emplace_back(groupLoadOf(profile, group, scope.steps)).ranks,
                                 std::back_inserter(ranks),
                                 [&scope](const ExpertRank& rank) { return scope.hasRank(rank.id); });
    std::ranges::stable_sort(groups, std::greater(), [](const ExpertGroupLoad& group) {
        return group.busiest ? group.busiest->overMean : std::nullopt;
    });

    Section section{Text::tr("Experts"), {describeExperts(groups)}};
    if (GridChart chart = expertHeatMap(context.data, ranks, scope); !chart.rows.isEmpty())
        section.blocks.emplace_back(
            std::make_shared<const Picture>(Picture{Text::tr("Expert time"), std::move(chart)}));
    section.blocks.emplace_back(Listing{"groups", expertGroupTable(groups, scope)});
    std::ranges::sort(ranks, {}, &ExpertRank::id);
    if (context.purpose != Purpose::Report)
        section.blocks.emplace_back(Listing{"ranks", expertRankTable(ranks)});
    return {.sections = {std::move(section)}};
}

} // namespace

Analysis expertsAnalysis() {
    return {.id = "experts",
            .title = Text::tr("Experts"),
            .help = Text::tr("Compare expert load by layer and rank, and break down dispatch and combine"),
            .needs = {Need::DeviceWork},
            .examples = {"./profile --table ranks", "./profile -o experts.html"},
            .run = runExperts};
}

} // namespace npulens
