#include "core/analyses/overview/overview_analysis.h"

#include "core/analyses/overview/overview.h"
#include "core/derive/cluster/resolve.h"
#include "core/result/job_tables.h"

namespace npulens {
namespace {

Value::Record overviewRecord(const Profile& profile, const Overview& overview) {
    Value::List ranks;
    std::int64_t kernels = 0;
    Ns total = 0;
    for (std::size_t row = 0; row < overview.ranks.rows.size(); ++row) {
        Value::Record record = Value::recordOf(overview.ranks, row);
        const auto number = [&record](const char* key) {
            const auto* value = std::get_if<std::int64_t>(&std::get<Cell>(record[key].content()));
            return value != nullptr ? *value : 0;
        };
        const Rank& rank = *profile.findRank(number("rank"));
        kernels += number("kernel_count");
        total += number("total_ns");
        Value::Record own{{"rank_is_assumed", rank.idIsAssumed},
                          {"devices", rank.devices()},
                          {"files", rank.files},
                          {"framework", rank.info.framework},
                          {"cann_version", rank.info.cannVersion},
                          {"level", rank.info.level},
                          {"synthetic", rank.info.synthetic},
                          {"host", rank.info.host},
                          {"stage", idCell(clusterOf(profile).places[&rank - profile.ranks.data()].stage)}};
        own.merge(record);
        ranks.emplace_back(std::move(own));
    }
    Value::List runs;
    for (const RunSummary& run : profile.runs)
        runs.emplace_back(
            Value::Record{{"run", std::ssize(runs) + 1}, {"id", run.id}, {"name", run.name}, {"ranks", run.ranks}});
    return {{"path", profile.path},
            {"run", static_cast<std::int64_t>(profile.run) + 1},
            {"runs", runs},
            {"ranks", ranks},
            {"steps", profile.steps()},
            {"missing_ranks", clusterOf(profile).missingRanks},
            {"groups", communicationGroupTable(profile, {})},
            {"kernel_count", kernels},
            {"total_ns", total},
            {"step_times", overview.steps},
            {"cores", overview.cores},
            {"breakdown", overview.breakdown}};
}

Result runOverview(const Context& context) {
    Overview overview = makeOverview(*context.data, context.filter);
    const Text warning = partialWarning(context.profile().diagnostics);
    if (context.purpose == Purpose::Report)
        return {.sections = {{Text::tr("Summary"),
                              {FindingList{context.advice(), FindingList::Style::Headlines}, FactSheet{overview.facts},
                               overview.breakdownChart, overview.stepChart, overview.coreChart, overview.operatorChart},
                              "summary"}}};
    if (context.purpose == Purpose::Workbook) {
        if (std::vector<Row>& facts = overview.facts.rows.stored(); !warning.isEmpty())
            facts.insert(facts.begin(), {Text::tr("warning"), warning});
        return {.sections = {sectionOf("facts", overview.facts), sectionOf("breakdown", overview.breakdown),
                             sectionOf("cores", overview.cores)}};
    }
    Result result{.title = profileTitle(context.profile()),
                  .sections = {sectionOf("facts", overview.facts), sectionOf("ranks", overview.ranks),
                               sectionOf("step_times", overview.steps), sectionOf("breakdown", overview.breakdown),
                               sectionOf("cores", overview.cores)},
                  .json = [data = context.data, overview] { return overviewRecord(data->profile(), overview); },
                  .csv = [table = overview.ranks] { return table; }};
    result.sections[2].blocks.emplace(result.sections[2].blocks.begin(), overview.stepChart);
    result.sections[3].blocks.emplace(result.sections[3].blocks.begin(), overview.breakdownChart);
    return result;
}

} // namespace

Analysis overviewAnalysis() {
    return {.id = "info",
            .title = Text::tr("Overview"),
            .help = Text::tr("Say how long a step takes, why, and what to fix first"),
            .examples = {"./profile", "./profile --summary", "--sample --format json"},
            .run = runOverview,
            .takesSnapshots = true};
}

} // namespace npulens
