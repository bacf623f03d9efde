#include "core/analyses/steps/steps_analysis.h"

#include "core/base/append.h"
#include "core/derive/steps/call_split.h"
#include "core/derive/steps/step_table.h"
#include "core/model/activity.h"
#include "core/result/job_tables.h"

namespace npulens {
namespace {

/// The durations of the copies that begin in each of the host's steps.
std::map<std::int64_t, Ns> copiesOfSteps(const Activity& activity) {
    std::map<std::int64_t, Ns> ofStep;
    for (const StreamTask& task : activity.streamTasks)
        if (task.kind == StreamTaskKind::Copy)
            ofStep[stepAt(activity.steps, task.start)] += task.end - task.start;
    return ofStep;
}

/// The overview's table, and what the communication of each step consists of.
Table detailedStepTable(const Profile& profile, const std::vector<RankStep>& steps) {
    struct Details {
        std::map<std::int64_t, CallSplit> calls;
        std::optional<std::map<std::int64_t, Ns>> copies;
    };
    std::map<std::int64_t, Details> ofRank;
    Table table = stepTable(steps);
    bool hasCalls = false;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const StepTime& time = steps[index].time;
        const auto [entry, isNew] = ofRank.try_emplace(steps[index].rank);
        Details& own = entry->second;
        // Calls name no device.
        if (const Rank& rank = *profile.findRank(steps[index].rank); isNew && rank.devices().size() < 2) {
            own.calls = callSplitOfSteps(rank);
            if (rank.activity && !rank.range && (time.step == noId) == rank.activity->steps.empty())
                own.copies = copiesOfSteps(*rank.activity);
        }
        const auto split = own.calls.find(time.step);
        const bool isSplit = split != own.calls.end();
        hasCalls = hasCalls || isSplit;
        const double overlapped = time.columns[OverlappedColumn] * 1000;
        append(table.rows.stored()[index],
               Row{std::isfinite(overlapped) ? Cell(std::int64_t{std::llround(overlapped)}) : Cell(),
                   isSplit ? Cell(split->second.transit) : Cell(), isSplit ? Cell(split->second.waiting) : Cell(),
                   own.copies ? Cell((*own.copies)[time.step]) : Cell()});
    }
    constexpr Column::Kind duration = Column::Kind::Duration;
    const Column::Audience ofCalls = hasCalls ? Column::Audience::All : Column::Audience::Programs;
    append(
        table.columns,
        std::vector<Column>{
            {"overlapped_ns", Text::tr("Overlapped"), duration, ofCalls},
            {"transit_ns", Text::tr("Transit"), duration, ofCalls,
             Text::tr(
                 "The time that its communication spent moving data, overlapped or not, as the profiler records it.")},
            {"wait_ns", Text::tr("Wait"), duration, ofCalls,
             Text::tr("The rest of its communication, overlapped or not. Most of it is waiting for other ranks.")},
            {"all_copies_ns", Text::tr("Copies"), duration, Column::Audience::Programs}});
    return table;
}

Result runSteps(const Context& context) {
    const Filter scope = context.filter.scope();
    Listing steps{"steps", detailedStepTable(context.profile(), stepsIn(context.profile(), scope))};
    Listing ranks{"ranks", rankTable(*context.data, scope, selectKernels(*context.data, scope))};
    return {.sections = {{Text::tr("Ranks and steps"), {std::move(steps), std::move(ranks)}}}};
}

} // namespace

Analysis stepsAnalysis() {
    return {.id = "steps",
            .title = Text::tr("Steps"),
            .help = Text::tr("List the time of each step on each rank"),
            .scope = Analysis::Scope::Ranks,
            .examples = {"./profile --rank 0 -o steps.csv"},
            .run = runSteps};
}

} // namespace npulens
