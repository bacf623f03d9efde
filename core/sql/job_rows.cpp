#include "core/base/append.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/meetings.h"
#include "core/model/device_use.h"
#include "core/result/job_tables.h"
#include "core/sql/listing_rows.h"
#include "core/sql/model_tables.h"

namespace npulens {
namespace {

Column describedColumn(const char* key, Column::Kind kind, const Text& meaning) {
    return {key, Text::literal(key), kind, Column::Audience::All, meaning};
}

/// By step and device, which is noId too where the rank has only one.
std::map<std::pair<std::int64_t, std::int64_t>, TimeRange> stepWindowsOf(const Rank& rank) {
    std::map<std::pair<std::int64_t, std::int64_t>, TimeRange> windows;
    const auto devices = rank.startTimesUsable ? deviceUse(rank.kernels) : std::map<std::int32_t, DeviceUse>();
    for (const auto& [device, use] : devices)
        for (const StepWindow& window : use.steps)
            windows[{window.step, devices.size() > 1 ? device : noId}] = {window.start, window.end};
    return windows;
}

} // namespace

SqlTable openStepRows(TableInputs& in) {
    const Profile& profile = in.profile();
    std::map<std::int64_t, std::map<std::pair<std::int64_t, std::int64_t>, TimeRange>> windows;
    for (const std::uint32_t rank : in.ranksWith(
             "steps", [&profile](std::uint32_t index) { return !profile.wholeJob().ranks[index].stepTimes.empty(); },
             Text::tr("Copy step_trace_time.csv, a kernel table with start times, or the profiler database.")))
        windows[profile.ranks[rank].id] = stepWindowsOf(profile.ranks[rank]);

    const std::vector<RankStep> steps = stepsIn(profile, in.context().filter);
    Table table = stepTable(steps);
    append(table.columns,
           {describedColumn("start_ns", Column::Kind::Id, Text::tr("The start of its first kernel.")),
            describedColumn("end_ns", Column::Kind::Id,
                            Text::tr("The start of the next step's first kernel, or else the end of its own last."))});
    for (std::size_t row = 0; row < steps.size(); ++row) {
        const auto& own = windows[steps[row].rank];
        auto window = own.find({steps[row].time.step, steps[row].time.device});
        window = window != own.end() ? window : own.find({steps[row].time.step, noId});
        append(table.rows.stored()[row], window != own.end() ? Row{window->second.start, window->second.end} : Row(2));
    }
    return rowsOfListing(in, std::make_shared<const Table>(std::move(table)));
}

SqlTable openRankRows(TableInputs& in) {
    struct Ref {
        std::uint32_t rank = 0;
    };
    const Profile& profile = in.profile();
    std::vector<Ref> chosen;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank)
        if (in.context().filter.hasRank(profile.ranks[rank].id))
            chosen.push_back({rank});
    TableOf<Ref> table = in.tableOf(std::move(chosen));
    addRankColumn(table, profile);
    table.add("host", SqlType::Text, Text::tr("The machine that holds the rank."),
              [&in](Ref ref) { return in.keep(in.profile().ranks[ref.rank].info.host); });
    table.add("chip", SqlType::Text, Text::tr("The device's name, as the capture records it."),
              [&in](Ref ref) { return in.keep(in.profile().ranks[ref.rank].info.chip); });
    table.add("stage", SqlType::Integer, Text::tr("The pipeline stage. Ranks are compared only within their stage."),
              [&profile](Ref ref) { return unlessNegative(clusterOf(profile).places[ref.rank].stage); });
    table.add("clock_shift_ns", SqlType::Integer,
              Text::tr("Add this to the rank's times to align them with the ranks that it communicates with."),
              [&profile](Ref ref) { return meetingsOf(profile).shifts[ref.rank]; });
    return table.finish();
}

SqlTable openFindingRows(TableInputs& in) {
    using Kind = Column::Kind;
    const auto oneOf = [](const QString& words) { return Text::tr("One of %1.").arg(words); };
    Table table{
        {},
        {describedColumn("id", Kind::Text, Text::tr("The check's name in rule files and in JSON.")),
         describedColumn("outcome", Kind::Text, oneOf("fired, clean, not_run")),
         describedColumn("summary", Kind::Text, Text::tr("What the check found, or why it could not run.")),
         describedColumn("title", Kind::Text, Text::tr("The finding in a few words.")),
         describedColumn("severity", Kind::Text, oneOf("note, low, medium, high")),
         describedColumn("category", Kind::Text, oneOf(categoryNames.join(", "))),
         describedColumn("lost_ns", Kind::Duration, Text::tr("What a fix would gain. These must not be added up.")),
         describedColumn("lost_per", Kind::Text, oneOf("step, capture")),
         describedColumn("lost_basis", Kind::Text, Text::tr("Whether the saving is replayed or an upper bound.")),
         describedColumn("ranks", Kind::Text, Text::tr("The ranks at fault, as a JSON list.")),
         describedColumn("line", Kind::Text, Text::tr("The innermost frame of your Python code at the launch."))}};
    const auto add = [&table](Row row) {
        row.resize(table.columns.size());
        table.rows.push_back(std::move(row));
    };
    const std::shared_ptr<const Advice> advice = in.context().advice();
    for (const Finding& finding : advice->findings) {
        const std::vector<const Culprit*> culprits = costliestCulprits(finding);
        const StackId stack = finding.stack != StackId::None || culprits.empty()
                                  ? finding.stack
                                  : in.data().at(&KernelTable::stack, culprits.front()->example);
        add({finding.id, QString("fired"), Text::sentences(finding.summary), finding.title,
             severityName(finding.severity), categoryNames[static_cast<int>(finding.category)],
             optionalCell(finding.lost), QString(finding.lostIsPerStep ? "step" : "capture"), lostBasis(finding),
             jsonListOfIds(std::get<QStringList>(idsCell(finding.ranks))), in.data().text(in.data().ownFrame(stack))});
    }
    for (const Passed& passed : advice->passed)
        add({passed.id, QString("clean"), passed.summary});
    for (const NotRun& notRun : advice->notRun)
        add({notRun.id, QString("not_run"), notRun.reason});
    return rowsOfListing(in, std::make_shared<const Table>(std::move(table)));
}

} // namespace npulens
