#include "core/analyses/path/path_parts.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/kernel_classes.h"
#include "core/derive/pipeline/pipeline.h"
#include "core/derive/replay/meetings.h"
#include "core/query/grouping.h"
#include "core/workflows/answer/answer_facts.h"

namespace npulens {
namespace {

/// What the time goes to, in shares that add up to 1.
struct TimeSplit {
    double compute = 0; ///< With the AI CPU.
    double communication = 0;
    double host = 0;
    double idle = 0; ///< For no recorded reason.
    double aiCpu = 0;
    double absentRanks = 0; ///< The part of the communication that waits for ranks that were not captured.
    Text description;
    EvidencePage evidence;

    bool isKnown() const { return !description.isEmpty(); }
    double largest() const { return std::max({compute, communication, host + idle}); }
};

bool knowsHost(const Profile& profile) {
    return std::ranges::any_of(graphOf(profile).ranks, &RankGraph::hasHost);
}

/// It is unknown if much of the path lies on ranks whose kernels were not recorded.
TimeSplit splitOfPath(const AnswerFacts& facts) {
    constexpr double mostUnrecorded = 0.1;
    const JobGraph& graph = graphOf(facts.profile);
    std::array<Ns, 4> ofKind{};
    std::map<NodeKind, Ns> ofNode;
    Ns aiCpu = 0;
    Ns total = 0;
    for (std::size_t step = 0; step < graph.steps.size(); ++step) {
        if (!includes(facts.scope.steps, graph.steps[step]))
            continue;
        for (const PathPiece& piece : criticalPathOf(facts.profile).pieces[step]) {
            const PathKind kind = kindOfPiece(graph, piece);
            total += piece.time.length();
            ofKind[static_cast<std::size_t>(kind)] += piece.time.length();
            if (piece.what == PathPiece::What::Node)
                ofNode[graph.at(piece.node).kind] += piece.time.length();
            if (kind != PathKind::Compute)
                continue;
            const std::int32_t row = rowOfNode(facts.profile, piece.node);
            if (row != noId && classesOf(facts.profile, graph.ranks[piece.node.rank].lender)[row] == KernelClass::AiCpu)
                aiCpu += piece.time.length();
        }
    }
    if (shareOf(ofNode[NodeKind::Unrecorded], total) > mostUnrecorded)
        return {};
    const auto share = [&](PathKind kind) { return shareOf(ofKind[static_cast<std::size_t>(kind)], total); };
    Text description = Text::tr("The critical path is %1 compute, %2 communication, %3 host work and %4 other time.");
    for (const Ns time : ofKind)
        description = description.arg(formatShare(shareOf(time, total)));
    if (constexpr double notable = 0.05; share(PathKind::Other) > notable && !knowsHost(facts.profile))
        description = Text::sentences({description, Text::tr("The host was not recorded, so its work is other time.")});
    return {share(PathKind::Compute),
            share(PathKind::Communication),
            share(PathKind::Host),
            share(PathKind::Other),
            shareOf(aiCpu, total),
            shareOf(ofNode[NodeKind::AbsentWait], total),
            description,
            evidencePage("path")};
}

/// For a capture whose critical path is unknown or cannot be trusted.
TimeSplit splitOfWaterfall(const std::vector<StepSlice>& waterfall) {
    TimeSplit split{.evidence = evidencePage("steps")};
    for (const StepSlice& slice : waterfall) {
        (slice.key == "exposed_communication" || slice.key == "pipeline_wait" ? split.communication
         : slice.key == "idle" || slice.key == "copies"                       ? split.idle
                                                                              : split.compute) += slice.share;
        split.aiCpu += slice.key == "aicpu" ? slice.share : 0;
    }
    if (!waterfall.empty())
        split.description =
            Text::tr("A device spends %1 of its time computing, %2 in exposed communication and %3 idle.")
                .arg(formatShare(split.compute))
                .arg(formatShare(split.communication))
                .arg(formatShare(split.idle));
    return split;
}

/// An engine also idles while it has no request, so only the idle time that belongs to its passes counts.
TimeSplit splitOfPasses(const AnswerFacts& facts, const std::vector<StepSlice>& waterfall) {
    TimeSplit split{.evidence = evidencePage("serving")};
    Text largestGap;
    for (const GapSum& gap : sumPassGaps(facts.profile, passesOfPhase(facts.passes, facts.mainPhase))) {
        (gap.reason == GapReason::Device || gap.reason == GapReason::Unknown ? split.idle : split.host) += gap.share;
        if (constexpr double notable = 0.01; largestGap.isEmpty() && gap.share > notable)
            largestGap = Text::tr("The largest cause of idle time: %1.").arg(gapReasonTitle(gap.reason));
    }
    const TimeSplit all = splitOfWaterfall(waterfall);
    const double busy = 1 - split.host - split.idle;
    const double scale = all.compute + all.communication > 0 ? busy / (all.compute + all.communication) : 0;
    split.communication = all.communication * scale;
    split.compute = busy - split.communication;
    split.aiCpu = all.aiCpu * scale;
    split.description =
        Text::sentences({Text::tr("The device is busy for %1 of these passes.").arg(formatShare(busy)), largestGap});
    return split;
}

struct PaceCause {
    QString key;
    Text sentence; ///< Its first argument is the emphasis.
    Text emphasis;
    std::set<std::int64_t> ranks;
    EvidencePage evidence;
};

PaceCause paceOfStage(const Profile& profile, const Finding& finding) {
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    const Rank* rank = finding.ranks.empty() ? nullptr : profile.findRank(*finding.ranks.begin());
    const std::int64_t stage = rank != nullptr ? places[rank - profile.ranks.data()].stage : noId;
    const bool isLast = stage == pipelineOf(profile).stageCount - 1 && !pipelineOf(profile).mayLackStages;
    return {"pipeline-stage", Text::tr("%1 sets the pace: it has more work than the other stages."),
            isLast ? Text::tr("The last pipeline stage") : Text::tr("Pipeline stage %1").arg(stage), finding.ranks};
}

/// Nothing for a finding that only makes some kernels or transfers slower than they could be.
std::optional<PaceCause> paceOfFinding(const Profile& profile, const Finding& finding) {
    const Text ranks = nameRanks(finding.ranks);
    if (finding.id == "slow-rank")
        return PaceCause{"straggler",
                         finding.ranks.size() == 1 ? Text::tr("A straggler sets the pace: the others wait for %1.")
                                                   : Text::tr("Stragglers set the pace: the others wait for %1."),
                         ranks, finding.ranks};
    if (finding.id == "slow-link") {
        const std::vector<FindingPlace> links = mergedPlaces(finding.places);
        return links.size() == 1
                   ? PaceCause{"slow-link", Text::tr("A slow link sets the pace: %1."), links[0].item, links[0].ranks}
                   : PaceCause{"slow-link", Text::tr("%1 set the pace."), Text::tr("Slow links"), finding.ranks};
    }
    if (finding.id == "load-imbalance")
        return PaceCause{"load-imbalance",
                         Text::tr("Uneven load sets the pace: the others wait for the extra work of %1."), ranks,
                         finding.ranks};
    if (finding.id == "expert-imbalance")
        return PaceCause{"expert-imbalance",
                         Text::tr("Uneven routing sets the pace: the experts of %1 get too many tokens."), ranks,
                         finding.ranks};
    if (finding.id == "stage-imbalance")
        return paceOfStage(profile, finding);
    if (finding.id == "pipeline-bubble")
        return PaceCause{"pipeline-bubble",
                         Text::tr("%1 sets the pace: there are too few micro-batches to fill the stages."),
                         Text::tr("The pipeline bubble")};
    if (finding.id == "exposed-communication")
        return PaceCause{"exposed-communication", Text::tr("%1 sets the pace: transfers do not overlap with compute."),
                         Text::tr("Exposed communication")};
    if (finding.id == "aicpu-operator")
        return PaceCause{"aicpu", Text::tr("%1 set the pace."), Text::tr("Operators on the AI CPU"), finding.ranks};
    static const QHash<QString, Text> hostCauses{
        {"gc-pause", Text::tr("The job is %1: devices wait for Python's garbage collector.")},
        {"slow-dataloader", Text::tr("The job is %1: devices wait for the data loader.")},
        {"operator-compile", Text::tr("The job is %1: devices wait while operators are compiled.")},
        {"host-sync-stall", Text::tr("The job is %1: devices idle after each synchronisation.")},
        {"synchronize-stream", Text::tr("The job is %1: devices idle after each synchronisation.")},
        {"launch-starved", Text::tr("The job is %1: devices wait for the host to launch kernels.")}};
    if (hostCauses.contains(finding.id))
        return PaceCause{"host", hostCauses[finding.id], Text::tr("host-bound"), finding.ranks};
    return std::nullopt;
}

PaceCause paceOfSplit(const AnswerFacts& facts, const TimeSplit& split) {
    if (split.compute < split.largest() && split.communication < split.largest())
        return split.host >= split.idle
                   ? PaceCause{"host", Text::tr("The job is %1: devices wait for the host to launch kernels."),
                               Text::tr("host-bound")}
                   : PaceCause{"idle", Text::tr("%1 sets the pace."), Text::tr("Idle time")};
    if (split.compute < split.largest())
        return split.absentRanks * 2 > split.communication
                   ? PaceCause{"absent-ranks", Text::tr("%1 sets the pace."),
                               Text::tr("Waiting for ranks that were not captured")}
                   : PaceCause{"communication", Text::tr("%1 sets the pace."), Text::tr("Communication")};
    if (split.aiCpu * 2 > split.compute)
        return {"aicpu", Text::tr("%1 set the pace."), Text::tr("Operators on the AI CPU")};
    constexpr double most = 0.5;
    if (facts.traffic && facts.traffic->roofShare() > most && facts.traffic->knownShare > most)
        return {"memory-bandwidth", Text::tr("%1 sets the pace."), Text::tr("Memory bandwidth")};
    return {"compute", Text::tr("%1 set the pace."), Text::tr("The compute kernels")};
}

/// The finding that best says what the others wait for. A fault comes before the job's design, since it can
/// be mended at once, unless something else costs far more.
std::optional<PaceCause> paceOfFindings(const AnswerFacts& facts, const Advice& advice, const TimeSplit& split,
                                        Ns period) {
    constexpr double leastShare = 0.05;
    // Every parallel job has some exposed communication and some bubble.
    constexpr double leastShareOfUsualLoss = 0.2;
    // Nothing waits for these as for a straggler. They are kernels like the others, only slower.
    constexpr double leastShareOfAiCpu = 0.15;
    constexpr double farMore = 4;
    enum Kind { Fault, Stage, UsualLoss };
    struct Candidate {
        Kind kind;
        double share;
        PaceCause pace;
    };
    std::vector<Candidate> candidates;
    double largest = std::max(split.host + split.idle, split.absentRanks);
    for (const Finding& finding : advice.findings) {
        std::optional<PaceCause> pace = paceOfFinding(facts.profile, finding);
        const double share = finding.lostShare > 0 ? finding.lostShare : shareOf(finding.lost.value_or(0), period);
        const Kind kind = finding.id == "stage-imbalance"                                            ? Stage
                          : finding.id == "pipeline-bubble" || finding.id == "exposed-communication" ? UsualLoss
                                                                                                     : Fault;
        const double least = kind == UsualLoss                ? leastShareOfUsualLoss
                             : finding.id == "aicpu-operator" ? leastShareOfAiCpu
                                                              : leastShare;
        if (!pace || finding.severity == Severity::Note || share < least)
            continue;
        pace->evidence = evidenceOfFinding(finding);
        if (pace->key == "host" && split.host + split.idle < split.largest())
            pace->emphasis = Text::tr("partly host-bound");
        largest = std::max(largest, share);
        candidates.push_back({kind, share, std::move(*pace)});
    }
    std::erase_if(candidates, [&](const Candidate& each) { return each.share * farMore < largest; });
    // The findings come by falling gain, and the first of a kind wins.
    const auto best = std::ranges::min_element(candidates, {}, &Candidate::kind);
    return best != candidates.end() ? std::optional(best->pace) : std::nullopt;
}

Text doubtsAboutPace(const AnswerFacts& facts, const Advice& advice, const QString& cause) {
    const bool blamesPeers = cause == "communication" && !isWholeJob(facts.profile);
    const bool lacksRanks =
        !clusterOf(facts.profile).missingRanks.empty() && !cause.isEmpty() && cause != "absent-ranks";
    const bool missesStragglers =
        facts.profile.ranks.size() > 1 && std::ranges::count(advice.notRun, "slow-rank", &NotRun::id) > 0;
    const bool isReplayDoubtful =
        facts.passes.empty() && facts.replay.measured > 0 && !(facts.replay.holds() && facts.replay.explainsIdleTime());
    return Text::sentences(
        {isReplayDoubtful
             ? Text::tr("The replay does not explain this capture, so there is no reliable critical path and gains are "
                        "only upper bounds.")
             : Text(),
         blamesPeers  ? Text::tr("That may be waiting for ranks that were not captured.")
         : lacksRanks ? Text::tr("A rank that was not captured may be slower.")
                      : Text(),
         cause == "idle" && !knowsHost(facts.profile)
             ? Text::tr("To see what the devices wait for, capture with ProfilerActivity.CPU.")
             : Text(),
         missesStragglers ? Text::tr("The check for stragglers could not run.") : Text()});
}

} // namespace

void describePace(const AnswerFacts& facts, const Advice& advice, Answer& answer) {
    TimeSplit split = !facts.passes.empty()                                     ? splitOfPasses(facts, answer.waterfall)
                      : facts.replay.holds() && facts.replay.explainsIdleTime() ? splitOfPath(facts)
                                                                                : TimeSplit();
    if (!split.isKnown())
        split = splitOfWaterfall(answer.waterfall);

    // A finding's time is that of a step or of the capture, never that of one pass.
    std::optional<PaceCause> pace =
        paceOfFindings(facts, advice, split, facts.passes.empty() ? answer.period.value_or(0) : 0);

    if (!pace && !split.isKnown()) {
        answer.pace = {.sentence = Text::tr("The capture does not show what sets the pace."),
                       .caveat = doubtsAboutPace(facts, advice, {})};
        return;
    }
    if (!pace) {
        pace = paceOfSplit(facts, split);
        const bool isIdle = facts.passes.empty() && (pace->key == "host" || pace->key == "idle") &&
                            std::ranges::any_of(facts.ranks, [](const auto& rank) { return !rank.kernels.empty(); });
        pace->evidence = isIdle ? evidencePage("idle") : split.evidence;
    }
    answer.paceKey = pace->key;
    answer.paceRanks = pace->ranks;
    answer.pace = {pace->sentence.arg(pace->emphasis), pace->emphasis, split.description,
                   doubtsAboutPace(facts, advice, pace->key), pace->evidence};
}

} // namespace npulens
