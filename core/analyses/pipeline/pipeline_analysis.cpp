#include "core/analyses/pipeline/pipeline_analysis.h"

#include "core/analyses/pipeline/schedule_chart.h"
#include "core/base/format.h"
#include "core/derive/cluster/stages.h"
#include "core/result/job_tables.h"
#include "core/result/stage_tables.h"

namespace npulens {
namespace {

Text describeSchedule(const StageLoads& loads) {
    if (loads.mayLackStages)
        return Text::
            tr("The capture holds %1 stages, but some sends have no matching receive, so the pipeline seems to have "
               "more. To number the stages and break down the bubble, open all ranks or give the sizes with --layout.")
                .arg(loads.stageCount);
    if (loads.microbatches == 0)
        return Text::tr("The pipeline has %1 stages. Identifying its micro-batches needs kernels with start times.")
            .arg(loads.stageCount);
    if (!loads.trains)
        return Text::tr("The pipeline has %1 stages, and runs no backward passes.").arg(loads.stageCount);
    return Text::sentences(
        {Text::counted(loads.microbatches, Text::tr("The pipeline has %2 stages and %1 micro-batch."),
                       Text::tr("The pipeline has %2 stages and %1 micro-batches."))
             .arg(loads.stageCount),
         loads.chunks > 1 ? Text::tr("It is interleaved, with %1 chunks per stage.").arg(loads.chunks) : Text()});
}

Text describeBubble(const StageLoads& loads) {
    Ns bubble = 0;
    Ns forced = 0;
    for (const StageLoad& stage : loads.stages) {
        if (!stage.bubble || !stage.forced)
            return {};
        bubble += *stage.bubble;
        forced += *stage.forced;
    }
    const auto mean = [count = std::ssize(loads.stages)](Ns sum) { return formatDuration(sum / count); };
    return Text::tr("The mean bubble of a stage is %1: %2 from the schedule, and %3 from imbalance.")
        .arg(mean(bubble))
        .arg(mean(forced))
        .arg(mean(bubble - forced));
}

/// A stage's work is that of its median rank, which hides one that the whole pipeline waits for.
Text describeSlowestRank(const StageLoads& loads) {
    constexpr double notable = 1.1;
    const StageLoad& stage = *std::ranges::max_element(loads.stages, {}, &StageLoad::slowestRatio);
    return stage.slowestRatio > notable ? Text::tr("Rank %1 takes %2 the compute time of its stage's median rank, and "
                                                   "waiting for it also counts as imbalance.")
                                              .arg(stage.slowest)
                                              .arg(formatFactor(stage.slowestRatio))
                                        : Text();
}

Text whyNoPipeline(const Profile& profile) {
    const Meetings& meetings = meetingsOf(profile);
    const auto sendsAway = [&meetings](const Meeting& meeting) {
        return meeting.memberCount == 1 && meetings.at(meetings.membersOf(meeting).front()).isPointToPoint;
    };
    // NCCL makes its all-to-alls of sends and receives.
    return !profile.isGpu() && !gridOf(profile) && std::ranges::any_of(meetings.all, sendsAway)
               ? Text::tr("These ranks send to ranks that were not captured, so they may be one stage of a pipeline. "
                          "Open all ranks, or give the sizes with --layout.")
               : Text::sentences({Text::tr("The capture shows no pipeline parallelism."),
                                  Text::tr("If the job has a pipeline, capture a rank of every stage, and open the "
                                           "folder that holds them all.")});
}

Text describePipeline(const Profile& profile, const StageLoads& loads) {
    if (loads.stages.empty())
        return whyNoPipeline(profile);
    std::set<std::int64_t> absent;
    for (std::int64_t stage = 0; stage < loads.stageCount; ++stage)
        absent.insert(absent.end(), stage);
    for (const StageLoad& stage : loads.stages)
        absent.erase(stage.stage);
    constexpr double noise = 1.02;
    return Text::sentences(
        {describeSchedule(loads), describeBubble(loads),
         loads.imbalance() > noise ? Text::tr("Stage %1 has the most work, at %2 the mean of the others.")
                                         .arg(loads.heaviest().stage)
                                         .arg(formatFactor(loads.imbalance()))
                                   : Text(),
         describeSlowestRank(loads),
         absent.empty() ? Text() : Text::tr("These stages were not captured: %1.").arg(formatRangesBriefly(absent))});
}

Table pipelineStageTable(const StageLoads& loads, const Filter& scope) {
    using Kind = Column::Kind;
    const auto all = Column::Audience::All;
    Table table{Text::tr("Stages (mean across ranks)"),
                {{"stage", Text::tr("Stage"), Kind::Id},
                 {"ranks", Text::tr("Ranks"), Kind::Id},
                 {"microbatches", Text::tr("Micro-batches"), Kind::Count, all,
                  Text::tr("The number of micro-batches that go through the stage per step.")},
                 {"chunks", Text::tr("Chunks"), Kind::Count, loads.chunks > 1 ? all : Column::Audience::Programs,
                  Text::tr("The number of separate model chunks (virtual stages) on the stage.")},
                 {"compute_ns", Text::tr("Compute"), Kind::Duration},
                 {"bubble_ns", Text::tr("Bubble"), Kind::Duration, all,
                  Text::tr("The time per step in which it waits for another stage and computes nothing.")},
                 {"schedule_ns", Text::tr("From the schedule"), Kind::Duration, all,
                  Text::tr("The part of the bubble that filling and draining would take even with equal stages.")},
                 {"imbalance_ns", Text::tr("From imbalance"), Kind::Duration, all,
                  Text::tr("The rest of the bubble: other stages take longer, or are held up.")}}};
    std::vector<Filter> filters;
    filters.reserve(loads.stages.size());
    for (const StageLoad& stage : loads.stages) {
        const bool hasPasses = stage.microbatches > 0;
        table.rows.push_back({stage.stage, idsCell(stage.ranks), hasPasses ? Cell(stage.microbatches) : Cell(),
                              hasPasses ? Cell(loads.chunks) : Cell(), optionalCell(stage.compute),
                              optionalCell(stage.bubble), optionalCell(stage.forced),
                              stage.bubble && stage.forced ? Cell(*stage.bubble - *stage.forced) : Cell()});
        filters.push_back({.ranks = stage.ranks, .steps = scope.steps, .time = scope.time});
    }
    table.leadOf = [filters](std::size_t row) {
        return std::make_shared<const Lead>(Lead{Lead::Place::Kernels, filters[row]});
    };
    return table;
}

Result runPipeline(const Context& context) {
    const Filter scope = context.filter.scope();
    const StageLoads loads = weighStages(context.profile(), scope.steps);
    const ScheduleView schedule(context.profile(), loads, scope);

    Section section{Text::tr("Pipeline"), {describePipeline(context.profile(), loads)}};
    if (auto picture = schedule.picture())
        section.blocks.emplace_back(std::move(picture));
    section.blocks.emplace_back(Listing{"stages", pipelineStageTable(loads, scope)});
    section.blocks.emplace_back(Listing{"work", stageWorkTable(loads)});
    if (context.purpose != Purpose::Report)
        section.blocks.emplace_back(Listing{"passes", schedule.passTable()});
    return {.sections = {std::move(section)}};
}

} // namespace

Analysis pipelineAnalysis() {
    return {.id = "pipeline",
            .title = Text::tr("Pipeline"),
            .help = Text::tr("Chart each pipeline stage's micro-batches, and break down its bubble"),
            .needs = {Need::DeviceWork},
            .examples = {"./profile --table work", "./profile -o pipeline.html"},
            .run = runPipeline};
}

} // namespace npulens
