#include "core/analyses/cluster/cluster_analysis.h"

#include "core/analyses/cluster/cluster_steps.h"
#include "core/analyses/cluster/cluster_tables.h"
#include "core/result/advice_result.h"
#include "core/result/job_tables.h"

namespace npulens {
namespace {

/// A page may have to cut the table of links, so it begins with those that were found slow, then the busiest.
LinkMatrix slowestLinksFirst(LinkMatrix matrix, const Advice& advice) {
    const auto slow = slowLinksOf(advice);
    const std::set isSlow(slow.begin(), slow.end());
    std::ranges::stable_sort(matrix.entries, {}, [&](const LinkMatrix::Entry& entry) {
        return std::tuple(!isSlow.contains({matrix.axis[entry.source].end.rank, matrix.axis[entry.target].end.rank}),
                          entry.source == entry.target, -entry.time);
    });
    return matrix;
}

Result runCluster(const Context& context) {
    const Profile& profile = context.profile();
    const Filter scope = context.filter.scope();
    const std::shared_ptr<const Advice> advice = context.advice();
    const ClusterSelection everything{clusterSteps(profile, scope)};
    // Where a page cannot show every rank, those that may be at fault come first.
    constexpr std::size_t mostOnAPage = 500;
    const bool isCut = context.purpose == Purpose::Report && profile.ranks.size() > mostOnAPage;
    const ClusterStepTimes times =
        clusterStepTimes(profile, scope, advice.get(), isCut ? StepOrder::OwnTime : StepOrder::Stage);
    const LinkMatrix matrix = linkMatrix(profile, everything);

    Section section{Text::tr("Cluster"),
                    {FindingList{advice, FindingList::Style::Verdict},
                     HeatMap(profile, matrix, LinkMetric::Bandwidth, slowLinksOf(*advice)), times.rankChart,
                     times.stageChart}};
    const auto add = [&section](const char* name, Table table) {
        section.blocks.emplace_back(Listing{name, std::move(table)});
    };
    if (context.purpose == Purpose::Report)
        add("links", linkTable(profile, slowestLinksFirst(matrix, *advice)));
    add("ranks", times.ranks);
    if (context.purpose != Purpose::Report)
        add("stages", times.stages);
    add("groups", communicationGroupTable(profile, everything.steps));
    if (context.purpose != Purpose::Report) {
        add("links", linkTable(profile, matrix));
        add("communication", operationTable(profile, selectOperations(profile, everything)));
    }
    add("types",
        typeSpreadTable(profile.ranks.size() > 1 ? typeSpreads(profile, scope.steps) : std::vector<TypeSpread>()));

    Result result{.sections = {std::move(section)}};
    if (context.purpose == Purpose::Alone)
        result.json = verdictWithTables(context.data, advice, result.tables());
    return result;
}

} // namespace

Analysis clusterAnalysis() {
    return {.id = "cluster",
            .title = Text::tr("Cluster"),
            .help =
                Text::tr("Compare ranks and links, or write cluster_analysis_output for MindStudio Insight with -o"),
            .needs = {Need::Cluster},
            .examples = {"./profile -o out", "./profile --table types", "-d ./profile -m slow_rank"},
            .run = runCluster};
}

} // namespace npulens
