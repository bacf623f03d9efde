#include "core/advisor/checks/pipeline_checks.h"

#include "core/advisor/remedies/remedy_choice.h"
#include "core/base/format.h"
#include "core/derive/pipeline/stage_loads.h"
#include "core/derive/steps/step_means.h"

namespace npulens {
namespace {

/// How long the heaviest stage waits while the pipeline fills and drains: one chunk's passes on each other stage. Only
/// their work counts, since the host's time in a pass does not shrink with its micro-batch.
Ns fillTimeOf(const StageLoads& loads) {
    const Ns most = loads.heaviest().work.total();
    const std::int64_t others = std::ssize(loads.stages) - 1;
    const Ns ofOneStage = others > 0 ? (loads.meanWork() * (others + 1) - most) / others : most;
    return ofOneStage * (loads.stageCount - 1) / (loads.microbatches * loads.chunks);
}

Table moreMicrobatchesTable(const StageLoads& loads, Ns fill) {
    using Kind = Column::Kind;
    const auto all = Column::Audience::All;
    Table table{Text::tr("With more micro-batches"),
                {{"microbatches", Text::tr("Micro-batches"), Kind::Count, all,
                  Text::tr("The number of micro-batches that go through the stage per step.")},
                 {"bubble_share", Text::tr("Bubble"), Kind::Share, all,
                  Text::tr("The share of the pipeline's time spent filling and draining, if all stages are equal.")},
                 {"saving_ns", Text::tr("Saving"), Kind::Duration, all,
                  Text::tr("The largest saving for the same number of samples as a step has now.")}}};
    for (const std::int64_t times : {1, 2, 4, 8})
        table.rows.push_back(
            {loads.microbatches * times, loads.scheduleShare(loads.microbatches * times), fill - fill / times});
    return table;
}

} // namespace

void checkPipelineBubble(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice) {
    const QString id = "pipeline-bubble";
    const Profile& profile = data.profile();
    const Rules& rules = settings.rules;
    const StageLoads loads = weighStages(profile, scope.steps);
    const auto isSplit = [](const StageLoad& stage) { return stage.forced.has_value(); };
    if (loads.stages.empty() || !std::ranges::all_of(loads.stages, isSplit)) {
        advice.notRun.push_back({id, rules.text(loads.stages.empty()  ? "stage-imbalance.no-pipeline"
                                                : profile.whole       ? "stage-imbalance.range"
                                                : loads.mayLackStages ? id + ".no-count"
                                                                      : id + ".no-passes")});
        return;
    }

    const auto text = [&](const char* key) {
        return rules.text(id + '.' + key)
            .with("stages", QString::number(loads.stageCount))
            .with("count", QString::number(loads.microbatches))
            .with("twice", QString::number(2 * loads.microbatches))
            .with("share", formatShare(loads.scheduleShare(loads.microbatches)));
    };
    // The schedule alone decides, so that no fault elsewhere in the job can bring this finding about.
    if (loads.scheduleShare(loads.microbatches) <= rules.checks[id].rules.numbers["share"]) {
        advice.passed.push_back({id, text("clean")});
        return;
    }
    const StageLoad& heaviest = loads.heaviest();
    const Ns longestBubble = std::ranges::max(loads.stages, {}, &StageLoad::bubble).bubble.value_or(0);
    if (longestBubble * 2 < fillTimeOf(loads)) {
        advice.passed.push_back({id, text("clean.measured")});
        return;
    }

    const Rank& rank = profile.ranks[heaviest.typical];
    const Ns fill = std::min(fillTimeOf(loads), heaviest.bubble.value_or(0));
    const Ns step = meanStepOf(stepsForMeans(rank, scope.steps)).length();
    Finding finding{.id = id,
                    .severity = rules.severityOf(shareOf(fill / 2, step)),
                    .title = text("title"),
                    .summary = {text("summary").with("time", formatDuration(fill)),
                                text("batch").with("step", formatDuration(step + heaviest.span))},
                    .lost = fill / 2,
                    .lostIsPerStep = loads.isPerStep,
                    .filter = scope,
                    .evidence = {moreMicrobatchesTable(loads, fill)}};
    RemedyHints hints{{"microbatches"}};
    const auto canInterleave = [&loads](const StageLoad& stage) { return stage.layers != loads.chunks; };
    if (std::ranges::all_of(loads.stages, canInterleave) && loads.microbatches >= loads.stageCount)
        hints.evidence << (loads.chunks > 1 ? "more-chunks" : "interleave");
    finding.remedies = RemedyChoice(data, rank, settings, id).remedies(id + ".remedy", text("remedy"), hints, false);
    advice.findings.push_back(std::move(finding));
}

} // namespace npulens
