#include "core/workflows/answer/make_answer.h"

#include "core/analyses/efficiency/waterfall_views.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/replay/graph.h"
#include "core/derive/replay/remembered_prediction.h"
#include "core/model/memory_snapshot.h"
#include "core/query/grouping.h"
#include "core/result/no_findings.h"
#include "core/workflows/answer/answer_facts.h"

namespace npulens {
namespace {

Text subjectOfAnswer(const Profile& profile, const Filter& scope) {
    return Text::list({profileTitle(profile),
                       profile.runs.size() > 1 ? Text::literal(profile.runs[profile.run].name) : Text(),
                       nameRanks(scope.ranks),
                       scope.steps.empty() ? Text() : Text::tr("Step %1").arg(formatRangesBriefly(scope.steps)),
                       scope.time ? Text::tr("Chosen range") : Text()});
}

void addWaterfall(const AnswerFacts& facts, Answer& answer) {
    const MeanWaterfall mean = meanWaterfall(facts.data, facts.scope, facts.ranks);
    if (mean.table.rows.empty())
        return;
    Ns total = 0;
    for (std::size_t row = 0; row < mean.table.rows.size(); ++row) {
        const Row cells = mean.table.rows[row];
        const LaneChart::Box& box = std::get<LaneChart>(mean.picture->chart).boxes[row];
        total += std::get<std::int64_t>(cells[2]);
        answer.waterfall.push_back({std::get<QString>(cells[0]), std::get<Text>(cells[1]),
                                    std::get<std::int64_t>(cells[2]), std::get<double>(cells[3]),
                                    mean.picture->series[box.series].colour, *box.lead});
    }
    const bool hasSteps =
        std::ranges::any_of(facts.ranks, [](const RankEfficiency& rank) { return !rank.steps.empty(); });
    const Text title = facts.scope.time ? Text::tr("Where the chosen range goes")
                       : hasSteps       ? Text::tr("Where a step goes")
                                        : Text::tr("Where the whole capture goes");
    // A rank's own step may differ from the job's, and so the title says what the parts add up to.
    answer.waterfallTitle = (mean.ranks.size() > 1 ? Text::tr("%1: %2, as the mean of %3") : Text::tr("%1: %2 on %3"))
                                .arg(title)
                                .arg(formatDuration(total))
                                .arg(nameRanks(mean.ranks));
}

Text gainOfFix(const Finding& finding) {
    if (!finding.lost)
        return Text::tr("not estimated");
    if (*finding.lost == 0)
        return Text::tr("none by itself");
    const Text time = (finding.lostIsPerStep                   ? Text::tr("%1 per step")
                       : finding.filter.time && !finding.bound ? Text::tr("%1 in the range")
                                                               : Text::tr("%1 in the capture"))
                          .arg(formatDuration(*finding.lost));
    if (!finding.bound)
        return Text::tr("at most %1").arg(time);
    return finding.lostShare >= 0.001 ? Text::tr("%1 (%2)").arg(time).arg(formatShare(finding.lostShare)) : time;
}

Text orWithOthers(const Text& first, bool hasOthers) {
    return hasOthers && !first.isEmpty() ? Text::tr("%1 and others").arg(first) : first;
}

/// For places that are links or groups. `one` names one of them.
Text listPlaces(const std::vector<FindingPlace>& places, const Text& one) {
    constexpr std::size_t most = 3;
    std::vector<Text> names;
    for (const FindingPlace& place : std::span(places).first(std::min(places.size(), most)))
        names.push_back(one.arg(place.item));
    return orWithOthers(Text::list(names), places.size() > most);
}

/// The line of Python comes first, then what it launches, then the ranks.
Text placeOfFix(const Dataset& data, const Finding& finding) {
    // A longer one is a chain of kernels, which the finding lists.
    constexpr qsizetype longestItem = 48;
    const std::vector<FindingPlace> places = mergedPlaces(finding.places);
    if (finding.id == "slow-link")
        return listPlaces(places, Text::tr("link %1"));
    if (finding.id == "exposed-communication")
        return listPlaces(places, Text::tr("group %1"));
    if (finding.id == "pipeline-bubble")
        return Text::tr("the pipeline's schedule");
    if (places.empty() || finding.id == "slow-rank" || finding.subject == Subject::Balance)
        return nameRanks(finding.ranks);
    const FindingPlace& largest = places.front();
    const QString frame = largest.line.isEmpty() ? data.text(data.ownFrame(finding.stack)) : largest.line;
    const QString line = frame.isEmpty() ? QString() : Frame::parse(frame).brief();
    const QString item = largest.item.in(Language::English);
    // The kernel that happens to follow a gap is no place to fix.
    const bool followsGap = finding.id == "idle-device" || finding.id == "launch-starved";
    const bool namesItem = !followsGap && item.size() <= longestItem && item != finding.title.in(Language::English) &&
                           (line.isEmpty() || !item.contains(line));
    const Bilingual dot{" · ", " · "};
    const Text first = Text::joined({Text::literal(line), namesItem ? largest.item : Text()}, dot);
    return Text::joined({orWithOthers(first, places.size() > 1), nameRanks(finding.ranks)}, dot);
}

void addFixesToAnswer(const Context& context, const std::optional<QStringList>& chosen, Answer& answer) {
    const Advice& advice = *answer.advice;
    std::int64_t others = 0;
    for (const Finding& finding : advice.findings) {
        if (finding.severity == Severity::Note)
            continue;
        if (answer.fixes.size() < Answer::mostFixes && (!chosen || chosen->contains(finding.id)))
            answer.fixes.push_back(
                {&finding, gainOfFix(finding), placeOfFix(*context.data, finding), evidenceOfFinding(finding)});
        else
            ++others;
    }
    if (answer.offersChoice())
        answer.together = replayFixes(context.profile(), context.filter, answer, ~0U);
    const std::int64_t notRun = std::ssize(advice.notRun);
    answer.checks = Text::sentences(
        {answer.fixes.empty() && others == 0 ? describeNoFindings(advice) : Text(),
         others > 0
             ? Text::counted(others, Text::tr("There is %1 more finding."), Text::tr("There are %1 more findings."))
             : Text(),
         advice.accepted.empty() ? Text()
                                 : Text::counted(std::ssize(advice.accepted), Text::tr("The rules accept %1 place."),
                                                 Text::tr("The rules accept %1 places.")),
         notRun > 0 && !checkedNothing(advice)
             ? Text::counted(notRun, Text::tr("%1 check could not run, so there may be more to gain."),
                             Text::tr("%1 checks could not run, so there may be more to gain."))
             : Text()});
}

} // namespace

std::shared_ptr<const Answer> makeAnswer(const Context& context, const std::optional<QStringList>& findings) {
    const Profile& profile = context.profile();
    Answer answer{.subject = subjectOfAnswer(profile, context.filter),
                  .lostData = partialWarning(profile.diagnostics),
                  .waterfallTitle = Text::tr("Where a step goes"),
                  .advice = context.advice()};
    if (isMemorySnapshot(profile)) {
        answer.time = {.sentence = Text::tr("This is a memory snapshot, which has no steps or kernels to time."),
                       .caveat = onlyMemoryNotice(profile).nextStep,
                       .evidence = evidencePage("memory")};
    } else if (profile.isForeignTrace()) {
        answer.time = {.sentence = Text::tr("This trace has no steps or kernels of a profiler, so only its timeline "
                                            "can be shown.")};
    } else {
        const AnswerFacts facts(context);
        addWaterfall(facts, answer);
        describeTime(facts, answer);
        describeUse(facts, answer);
        describePace(facts, *context.adviceOnAllRanks(), answer);
    }
    context.progress.throwIfCancelled();
    addFixesToAnswer(context, findings, answer);
    return std::make_shared<const Answer>(std::move(answer));
}

JointGain replayFixes(const Profile& profile, const Filter& filter, const Answer& answer, unsigned ticked) {
    Edit edit;
    bool leavesOutBounds = false;
    for (std::size_t index = 0; index < answer.fixes.size(); ++index) {
        leavesOutBounds = leavesOutBounds || !answer.fixes[index].isReplayed();
        if ((ticked >> index & 1) != 0 && answer.fixes[index].isReplayed())
            append(edit, answer.fixes[index].finding->edit);
    }
    // The gains of a time range's findings are those of the whole job too.
    const Profile& job = profile.wholeJob();
    const std::optional<Prediction> prediction = rememberedPrediction(job, edit, filter.steps);
    if (!prediction)
        return {};
    const Ns before = checkReplay(job, filter.steps).replayed;
    const auto [after, low, high] = *prediction;
    const Text change = Text::literal(formatDuration(before) + " → " + formatDuration(after));
    const Text sentence = graphOf(job).hasSteps() ? Text::tr("Together: %1 per step, %2 less.")
                                                  : Text::tr("Together: %1 for the capture, %2 less.");
    const bool isNarrow = high && (*high - low) * 100 < before;
    const Text range =
        isNarrow ? Text()
        : low == 0 && high
            ? Text::tr("The capture leaves much open: the result is at most %1.").arg(formatDuration(*high))
        : high
            ? Text::tr("The result may lie anywhere from %1 to %2.").arg(formatDuration(low)).arg(formatDuration(*high))
            : Text::tr("The result may lie anywhere from %1 upwards.").arg(formatDuration(low));
    return {after > before ? Text::tr("Together: %1, which is slower.").arg(change)
                           : sentence.arg(change).arg(formatShare(shareOf(before - after, before))),
            change,
            Text::sentences(
                {range, leavesOutBounds ? Text::tr("This leaves out the fix that cannot be replayed.") : Text()}),
            before,
            after,
            low,
            high};
}

} // namespace npulens
