#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/replay/critical_path.h"
#include "core/derive/steps/step_means.h"
#include "core/query/grouping.h"
#include "core/workflows/answer/answer_facts.h"

namespace npulens {
namespace {

/// The lengths of the chosen steps, by their numbers. A capture without steps has one, under noId.
using StepLengths = std::map<std::int64_t, Ns>;

/// From the end of one step on the last rank to the end of the next, as `path` and `whatif` measure it.
StepLengths lengthsInReplay(const AnswerFacts& facts) {
    const JobGraph& graph = graphOf(facts.profile);
    StepLengths lengths;
    for (std::size_t index = 0; index < graph.steps.size(); ++index)
        if (includes(facts.scope.steps, graph.steps[index]))
            lengths[graph.steps[index]] = criticalPathOf(facts.profile).steps[index].length();
    return lengths;
}

/// The step tables, on the rank that takes longest.
StepLengths lengthsInTables(const AnswerFacts& facts) {
    StepLengths lengths;
    for (const Rank& rank : facts.profile.ranks)
        for (const StepTime& time : stepsForMeans(rank, facts.scope.steps))
            if (time.length() > 0)
                lengths[time.step] = std::max(lengths[time.step], time.length());
    return lengths;
}

Text describeMissingRanks(const Profile& profile) {
    const std::set<std::int64_t>& missing = clusterOf(profile).missingRanks;
    return missing.empty() ? Text()
                           : Text::tr("The capture has only %1 of the job's %2 ranks.")
                                 .arg(formatCount(std::ssize(profile.ranks)))
                                 .arg(formatCount(std::ssize(profile.ranks) + std::ssize(missing)));
}

Text describeMeanOfSteps(const StepLengths& lengths) {
    std::set<std::int64_t> steps;
    Ns shortest = std::numeric_limits<Ns>::max();
    Ns longest = 0;
    for (const auto& [step, length] : lengths) {
        steps.insert(step);
        shortest = std::min(shortest, length);
        longest = std::max(longest, length);
    }
    return steps.size() == 1 ? Text::tr("This is a single step, number %1.").arg(*steps.begin())
                             : Text::tr("This is the mean of %1 steps (numbers %2), which take from %3 to %4.")
                                   .arg(formatCount(std::ssize(steps)))
                                   .arg(formatRangesBriefly(steps))
                                   .arg(formatDuration(shortest))
                                   .arg(formatDuration(longest));
}

void sayPeriod(Answer& answer, const char* key, Ns time, const Text& sentence) {
    answer.period = time;
    answer.periodKey = key;
    answer.time.emphasis = Text::literal(formatDuration(time));
    answer.time.sentence = sentence.arg(answer.time.emphasis);
}

Text passSentence(Phase phase) {
    return phase == Phase::Decode    ? Text::tr("A decode pass takes %1.")
           : phase == Phase::Prefill ? Text::tr("A prefill pass takes %1.")
           : phase == Phase::Mixed   ? Text::tr("A mixed prefill and decode pass takes %1.")
                                     : Text::tr("A forward pass takes %1.");
}

void sayPassTime(const AnswerFacts& facts, Answer& answer) {
    const PassFigures main = figuresOfPasses(passesOfPhase(facts.passes, facts.mainPhase));
    sayPeriod(answer, "pass", main.median, passSentence(facts.mainPhase));
    answer.periodKey = servingPhaseKey(facts.mainPhase).value_or("pass");
    std::vector<Text> details{
        main.times.size() == 1 ? Text::tr("This is a single pass.")
                               : Text::tr("This is the median of %1 passes, whose p99 is %2.")
                                     .arg(formatCount(std::ssize(main.times)))
                                     .arg(formatDuration(main.p99)),
        main.tokensPerSecond
            ? Text::tr("That is %1 tokens per second.").arg(formatCount(std::llround(*main.tokensPerSecond)))
            : Text()};
    for (const Phase phase : servingPhases)
        if (const ChosenPasses others = passesOfPhase(facts.passes, phase); phase != facts.mainPhase && !others.empty())
            details.push_back(passSentence(phase).arg(formatDuration(figuresOfPasses(others).median)));
    answer.time.detail = Text::sentences(details);
    answer.time.caveat = main.isWholeTime ? Text() : Text::tr("The capture does not show the idle time before it.");
    answer.time.evidence = evidencePage("serving");
}

/// The step of the job begins with the first kernel of a capture, and that of a rank leaves out a last step without its
/// tail. Readers who see both figures need to know why they differ.
Text describeOwnStep(const std::vector<StepSlice>& waterfall, Ns ofJob) {
    constexpr double notable = 0.02;
    Ns own = 0;
    for (const StepSlice& slice : waterfall)
        own += slice.time;
    return own > 0 && shareOf(std::abs(own - ofJob), ofJob) > notable
               ? Text::tr(
                     "The MFU and the waterfall use each rank's own step, which lasts until its next one begins: %1.")
                     .arg(formatDuration(own))
               : Text();
}

void sayStepTime(const AnswerFacts& facts, const StepLengths& lengths, Answer& answer) {
    Ns total = 0;
    for (const auto& [step, length] : lengths)
        total += length;
    const Ns mean = (total + std::ssize(lengths) / 2) / std::ssize(lengths);
    answer.time.evidence = evidencePage("steps");
    if (lengths.begin()->first == noId) {
        sayPeriod(answer, "capture", lengths.begin()->second,
                  Text::tr("The capture has no steps, and takes %1 in total."));
        answer.time.detail = Text::tr("For times per step, call the profiler's step() after each step.");
        return;
    }
    sayPeriod(answer, "step", mean, Text::tr("A step takes %1."));
    answer.time.detail = Text::sentences(
        {describeMeanOfSteps(lengths),
         facts.replay.measured == 0 && facts.profile.ranks.size() > 1
             ? Text::tr("A step lasts as long as on its slowest rank.")
             : describeOwnStep(answer.waterfall, mean),
         facts.profile.hasFoundSteps ? Text::tr("The capture marks no steps, so they were found as repeating passes.")
                                     : Text(),
         !facts.scope.ranks.empty() && facts.scope.ranks != facts.profile.rankIds()
             ? Text::tr("It is the time of the whole job, whichever ranks are chosen.")
             : Text()});
}

void sayKernelTime(const AnswerFacts& facts, Answer& answer) {
    const std::vector<KernelRef> kernels = selectKernels(facts.data, facts.scope);
    if (kernels.empty()) {
        answer.time = {.sentence = Text::tr("The time of a step is unknown."), .caveat = whyNoReplay()};
        return;
    }
    sayPeriod(answer, "kernels", totalDuration(facts.data, kernels),
              Text::tr("The time of a step is unknown, and the kernels take %1 in total."));
    answer.time.caveat = whyNoReplay();
    answer.time.evidence = evidencePage("ops");
}

} // namespace

void describeTime(const AnswerFacts& facts, Answer& answer) {
    if (!facts.passes.empty()) {
        sayPassTime(facts, answer);
    } else if (facts.scope.time) {
        sayPeriod(answer, "range", facts.scope.time->range.length(), Text::tr("The chosen range takes %1."));
        answer.time.evidence = evidencePage("steps");
    } else if (const StepLengths lengths = facts.replay.measured > 0 ? lengthsInReplay(facts) : lengthsInTables(facts);
               !lengths.empty()) {
        sayStepTime(facts, lengths, answer);
    } else {
        sayKernelTime(facts, answer);
    }
    answer.time.caveat = Text::sentences({answer.time.caveat, describeMissingRanks(facts.profile)});
}

} // namespace npulens
