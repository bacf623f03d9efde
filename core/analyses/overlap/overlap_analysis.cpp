#include "core/analyses/overlap/overlap_analysis.h"

#include "core/base/format.h"
#include "core/derive/parallel/link_use.h"
#include "core/derive/parallel/overlap.h"
#include "core/query/cluster_selection.h"

namespace npulens {
namespace {

struct RankOverlap {
    std::int64_t rank = 0;
    RoleOverlap times;
};

/// One role over its ranks.
struct RoleSummary {
    const TrafficRole* role = nullptr;
    std::int64_t ranks = 0;
    RoleOverlap mean;
    std::optional<RankOverlap> worst;
};

/// The means are of the ranks about which most is known, so that the parts add up.
RoleSummary summariseRole(const TrafficRole& role, std::vector<RankOverlap> ranks) {
    const auto knowledge = [](const RankOverlap& rank) { return rank.times.transit ? 2 : rank.times.exposed ? 1 : 0; };
    const int best = knowledge(std::ranges::max(ranks, {}, knowledge));
    std::erase_if(ranks, [&](const RankOverlap& rank) { return knowledge(rank) < best; });
    Ns total = 0;
    Ns exposed = 0;
    Ns transit = 0;
    for (const RankOverlap& rank : ranks) {
        total += rank.times.total;
        exposed += rank.times.exposed.value_or(0);
        transit += rank.times.transit.value_or(0);
    }
    RoleSummary summary{&role, std::ssize(ranks), {.total = total / std::ssize(ranks)}};
    if (best > 0) {
        summary.mean.exposed = exposed / summary.ranks;
        summary.worst = std::ranges::max(ranks, {}, [](const RankOverlap& rank) { return rank.times.exposed; });
    }
    if (best > 1)
        summary.mean.transit = transit / summary.ranks;
    return summary;
}

Column roleColumn() {
    return {.key = "role",
            .title = Text::tr("Role"),
            .meaning = Text::tr("The kind of parallelism or, where that is not known, the group or the operator.")};
}

std::vector<Column> withOverlapColumns(std::vector<Column> columns) {
    const auto add = [&columns](const char* key, const Text& title, const Text& meaning) {
        columns.push_back({key, title, Column::Kind::Duration, Column::Audience::All, meaning});
    };
    add("total_ns", Text::tr("Total"), Text::tr("The time per step in which any of its operators runs."));
    add("hidden_ns", Text::tr("Overlapped"), Text::tr("The part that compute overlaps."));
    add("exposed_ns", Text::tr("Exposed"), Text::tr("The part that no compute overlaps."));
    add("wait_ns", Text::tr("Exposed waiting"), Text::tr("The exposed time spent waiting for other ranks to arrive."));
    add("transit_ns", Text::tr("Exposed transfer"), Text::tr("The exposed time after the last rank has arrived."));
    return columns;
}

Row withOverlapCells(Row row, const RoleOverlap& times) {
    row.insert(row.end(), {times.total, optionalCell(times.hidden()), optionalCell(times.exposed),
                           optionalCell(times.waiting()), optionalCell(times.transit)});
    return row;
}

Table roleSummaryTable(const std::vector<RoleSummary>& roles) {
    Table table{Text::tr("Mean across ranks, per step"),
                withOverlapColumns({roleColumn(),
                                    {"rank_count", Text::tr("Rank count"), Column::Kind::Count, Column::Audience::All,
                                     Text::tr("The number of ranks averaged.")}})};
    table.columns.push_back(
        {"worst_rank", Text::tr("Most exposed rank"), Column::Kind::Id, Column::Audience::All,
         Text::tr("The rank with the most exposed time. A long wait means that a rank is early, not slow.")});
    table.columns.push_back({"inferred", Text::tr("Inferred"), Column::Kind::Flag, Column::Audience::Programs});
    for (const RoleSummary& each : roles) {
        Row row = withOverlapCells({each.role->name, each.ranks}, each.mean);
        row.insert(row.end(),
                   {each.worst ? Cell(each.worst->rank) : Cell(), QString(each.role->isInferred ? "true" : "false")});
        table.rows.push_back(std::move(row));
    }
    return table;
}

BarChart roleChart(const std::vector<RoleSummary>& roles) {
    constexpr std::size_t mostBars = 12;
    const std::uint32_t colour = coreKindColour(CoreKind::Communication);
    BarChart chart{.title = Text::tr("Communication per step"),
                   .series = {{Text::tr("Exposed transfer"), colour},
                              {Text::tr("Exposed waiting"), lightened(colour)},
                              {Text::tr("Overlapped"), coreKindColour(CoreKind::Mixed)},
                              {Text::tr("Cannot be split"), coreKindColour(CoreKind::Unknown)}}};
    for (const RoleSummary& each : std::span(roles).first(std::min(roles.size(), mostBars))) {
        const RoleOverlap& mean = each.mean;
        chart.bars.push_back({Text::literal(each.role->name)});
        std::size_t series = 0;
        for (const Ns part : {mean.transit.value_or(0), mean.waiting().value_or(0), mean.hidden().value_or(0),
                              mean.transit ? 0 : mean.exposed.value_or(mean.total)})
            chart.series[series++].values.push_back(part);
    }
    std::erase_if(chart.series, [](const BarChart::Series& series) {
        return std::ranges::all_of(series.values, [](std::int64_t value) { return value == 0; });
    });
    return chart;
}

Table busBandwidthTable(const Profile& profile, const Filter& scope) {
    using Kind = Column::Kind;
    const Steps steps = clusterSteps(profile, scope);
    std::map<std::pair<std::uint32_t, std::string_view>, LinkUse> sums;
    for (std::size_t rank = 0; rank < profile.ranks.size(); ++rank) {
        for (const LinkUse& use : linkUseOf(profile)[rank]) {
            if (!scope.hasRank(profile.ranks[rank].id) || !includes(steps, use.step))
                continue;
            LinkUse& sum = sums[{use.role, profile.strings->view(use.transport)}];
            sum.calls += use.calls;
            for (const auto part : {&LinkUse::megabytes, &LinkUse::milliseconds, &LinkUse::possibleMegabytes})
                sum.*part += use.*part;
        }
    }
    const auto all = Column::Audience::All;
    Table table{
        Text::tr("Bus bandwidth"),
        {roleColumn(),
         {"transport", Text::tr("Transport")},
         {"call_bytes", Text::tr("Mean size"), Kind::Bytes, all, Text::tr("The bytes that one rank moves per call.")},
         {"bandwidth_gb_s", Text::tr("Bus bandwidth"), Kind::Bandwidth},
         {"link_gb_s", Text::tr("Link rate"), Kind::Bandwidth, all,
          Text::tr("The one-way rate of the links that the group can use, from the rule files.")},
         {"link_share", Text::tr("Share"), Kind::Ratio, all, Text::tr("The bus bandwidth divided by the link rate.")}}};
    for (const auto& [key, sum] : sums) {
        const auto ifRated = [rated = sum.possibleMegabytes > 0](double value) { return rated ? Cell(value) : Cell(); };
        table.rows.push_back({trafficOf(profile).roles[key.first].name, QString::fromUtf8(bytesOf(key.second)),
                              fromMegabytes(sum.megabytes / static_cast<double>(sum.calls)),
                              sum.megabytes / sum.milliseconds, ifRated(sum.possibleMegabytes / sum.milliseconds),
                              ifRated(sum.megabytes / sum.possibleMegabytes)});
    }
    return table;
}

Text whyNoOverlap(const Profile& profile, const Filter& scope) {
    const auto communicates = [&scope](const Rank& rank) {
        return scope.hasRank(rank.id) && std::ranges::any_of(rank.stepTimes, [&scope](const StepTime& time) {
                   return scope.hasStep(time.step) && time.exposedCommunication > 0;
               });
    };
    return std::ranges::any_of(profile.ranks, communicates)
               ? Text::tr("The job communicates, but the times of its operators are missing. Copy kernel_details.csv "
                          "and communication.json.")
               : Text::tr("These ranks and steps have no communication.");
}

Text describeOverlap(const std::vector<RoleSummary>& roles, const std::vector<RankOverlap>& ranks) {
    QStringList inferred;
    for (const RoleSummary& each : roles)
        if (each.role->isInferred)
            inferred << each.role->name;
    std::set<std::int64_t> uncompared;
    std::set<std::int64_t> unsplit;
    for (const RankOverlap& rank : ranks)
        if (!rank.times.transit)
            (rank.times.exposed ? unsplit : uncompared).insert(rank.rank);
    std::vector<Text> words;
    const RoleSummary& top = roles.front();
    if (top.mean.exposed)
        words.push_back(Text::tr("%1 has the most exposed communication: %2 of its %3.")
                            .arg(top.role->name)
                            .arg(formatDuration(*top.mean.exposed))
                            .arg(formatDuration(top.mean.total)));
    if (const std::optional<Ns> waiting = top.mean.waiting(); waiting && *waiting * 2 > top.mean.exposed)
        words.push_back(Text::tr("Most of that is waiting for other ranks, so faster links would not shorten it."));
    if (!inferred.isEmpty())
        words.push_back(
            Text::tr("These roles were inferred, since the job does not declare them: %1.").arg(inferred.join(", ")));
    if (!uncompared.empty())
        words.push_back(
            Text::tr("Rank %1 has no kernels, so its overlap is unknown.").arg(formatRangesBriefly(uncompared)));
    if (!unsplit.empty())
        words.push_back(Text::tr("If members of a group were not captured and no transit time was recorded, waiting "
                                 "cannot be separated from transfer."));
    return Text::sentences(words);
}

Result runOverlap(const Context& context) {
    const Profile& profile = context.profile();
    const Filter scope = context.filter.scope();
    const std::vector<TrafficRole>& known = trafficOf(profile).roles;
    std::vector<RankOverlap> ranks;
    std::map<std::uint32_t, std::vector<RankOverlap>> ofRole;
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index)
        if (const std::int64_t id = profile.ranks[index].id; scope.hasRank(id))
            for (const RoleOverlap& times : overlapOf(profile, index, scope.steps))
                ofRole[times.role].push_back(ranks.emplace_back(RankOverlap{id, times}));
    std::vector<RoleSummary> roles;
    roles.reserve(ofRole.size());
    for (auto& [role, ofRanks] : ofRole)
        roles.push_back(summariseRole(known[role], std::move(ofRanks)));
    std::ranges::stable_sort(roles, std::greater(),
                             [](const RoleSummary& each) { return std::pair(each.mean.exposed, each.mean.total); });

    Table table{Text::tr("Each rank, per step"),
                withOverlapColumns({{"rank", Text::tr("Rank"), Column::Kind::Id}, roleColumn()})};
    for (const RankOverlap& rank : ranks)
        table.rows.push_back(withOverlapCells({rank.rank, known[rank.times.role].name}, rank.times));

    Section section{Text::tr("Overlap"),
                    {roles.empty() ? whyNoOverlap(profile, scope) : describeOverlap(roles, ranks)}};
    if (!roles.empty())
        section.blocks.emplace_back(roleChart(roles));
    section.blocks.emplace_back(Listing{"summary", roleSummaryTable(roles)});
    section.blocks.emplace_back(Listing{"bandwidth", busBandwidthTable(profile, scope)});
    if (context.purpose != Purpose::Report)
        section.blocks.emplace_back(Listing{"roles", table});
    return {.sections = {std::move(section)}, .csv = [table = std::move(table)] { return table; }};
}

} // namespace

Analysis overlapAnalysis() {
    return {.id = "overlap",
            .title = Text::tr("Overlap"),
            .help =
                Text::tr("Split each role's communication into overlapped time, exposed waiting and exposed transfer"),
            .needs = {Need::DeviceWork},
            .examples = {"./profile --table summary", "./profile --rank 0 -o overlap.csv"},
            .run = runOverlap};
}

} // namespace npulens
