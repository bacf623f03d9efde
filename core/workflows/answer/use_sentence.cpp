#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/work/work_notices.h"
#include "core/query/grouping.h"
#include "core/workflows/answer/answer_facts.h"

namespace npulens {
namespace {

Text describeKernelShares(const Answer& answer) {
    if (answer.matmulShare && answer.attentionShare)
        return Text::tr("While they run, matmuls reach %1 of the peak and attention %2.")
            .arg(formatShare(*answer.matmulShare))
            .arg(formatShare(*answer.attentionShare));
    if (answer.matmulShare)
        return Text::tr("While they run, matmuls reach %1 of peak.").arg(formatShare(*answer.matmulShare));
    return answer.attentionShare
               ? Text::tr("While it runs, attention reaches %1 of the peak.").arg(formatShare(*answer.attentionShare))
               : Text();
}

Text describeOnePeak(const AnswerFacts& facts) {
    std::set<double> peaks;
    for (const RankEfficiency& rank : facts.ranks)
        if (rank.mfu)
            peaks.insert(workOf(facts.profile, rank.index).peak.flops().value_or(0));
    return peaks.size() == 1 && *peaks.begin() > 0
               ? Text::tr("The 16-bit peak is %1/s.").arg(formatFlops(*peaks.begin()))
               : Text();
}

/// Whether an engine idles for much longer than its passes account for.
bool waitsForRequests(const AnswerFacts& facts, const Answer& answer) {
    constexpr double notable = 0.1;
    if (facts.passes.empty())
        return false;
    Ns time = 0;
    Ns busy = 0;
    for (const ChosenPass pass : facts.passes) {
        time += pass->time();
        busy += pass->device;
    }
    const auto idle = std::ranges::find(answer.waterfall, "idle", &StepSlice::key);
    return idle != answer.waterfall.end() && idle->share > shareOf(time - busy, time) + notable;
}

Text doubtsAboutMfu(const AnswerFacts& facts, const Answer& answer) {
    // Smaller differences than these would not change what anybody does.
    constexpr double notableMfu = 0.01;
    constexpr double notableTime = 0.02;
    const std::int64_t measured =
        std::ranges::count_if(facts.ranks, [](const RankEfficiency& rank) { return rank.mfu.has_value(); });
    const double most = meanOfRanks(facts.ranks, &RankEfficiency::mostMfu).value_or(0);
    const double unmodelled = meanOfRanks(facts.ranks, &RankEfficiency::unmodelledShare).value_or(0);
    return Text::sentences(
        {measured < std::ssize(facts.ranks) ? Text::tr("Only %1 of %2 ranks have the kernels and shapes to measure it.")
                                                  .arg(formatCount(measured))
                                                  .arg(formatCount(std::ssize(facts.ranks)))
                                            : Text(),
         most > *answer.mfu + notableMfu
             ? Text::tr("It may be as high as %1, depending on sequence lengths or masks that were not recorded.")
                   .arg(formatShare(most))
             : Text(),
         unmodelled > notableTime
             ? Text::tr("It is too low, since matrix kernels with unknown FLOPs take %1 of the compute time.")
                   .arg(formatShare(unmodelled))
             : Text(),
         waitsForRequests(facts, answer)
             ? Text::tr("It counts the time outside the passes too, when the engine may have had no request.")
             : Text(),
         std::max({answer.mfu, answer.matmulShare, answer.attentionShare}) > 1
             ? Text::tr("No chip exceeds its peak, so the peak or a formula is wrong.")
             : Text()});
}

Statement whyNoMfu(const AnswerFacts& facts) {
    std::vector<KernelRef> kernels;
    for (const RankEfficiency& rank : facts.ranks)
        append(kernels, rank.kernels);
    if (kernels.empty())
        return {.sentence = Text::tr("MFU is unknown, because no compute kernels were recorded."),
                .caveat = Text::tr("Capture with ProfilerActivity.NPU, and open the folders of the ranks.")};
    const EvidencePage page = evidencePage("efficiency");
    const Diagnostics gaps = gapsInWork(facts.data, kernels);
    const auto gapCalled = [&gaps](const char* code) {
        const auto gap = std::ranges::find(gaps, code, &Diagnostic::code);
        return gap != gaps.end() ? &*gap : nullptr;
    };
    const Diagnostic* peak = gapCalled("unknown-peak");
    if (const Diagnostic* shapes = gapCalled("no-shapes"))
        return {.sentence = Text::tr("MFU is unknown, because the kernels were captured without shapes."),
                .caveat = shapes->nextStep,
                .evidence = page};
    if (peak != nullptr)
        return {.sentence = Text::tr("MFU is unknown, because the capture does not show the chip's peak."),
                .caveat = peak->nextStep,
                .evidence = page};
    if (const Diagnostic* formula = gapCalled("no-formula"))
        return {.sentence = Text::tr("MFU is unknown, because the kernels' shapes do not give their FLOPs."),
                .caveat = formula->nextStep,
                .evidence = page};
    const bool hasMatrixWork =
        std::ranges::any_of(kernels, [&facts](KernelRef ref) { return workOf(facts.data, ref).isMatrixWork; });
    return {.sentence = hasMatrixWork
                            ? Text::tr("MFU is unknown, because the capture lacks the FLOPs or the time of a step.")
                            : Text::tr("There is no MFU, because no matmul, attention or convolution was found."),
            .evidence = page};
}

/// Decoding reads all the weights for a few tokens, so its bytes say more than its FLOPs.
Statement sayBandwidth(const DecodeTraffic& traffic, const Answer& answer) {
    constexpr double nearlyAll = 0.9;
    const Text rate = Text::literal(formatBandwidth(*traffic.bytesPerSecond / 1e9));
    const Text share = answer.bandwidthShare ? Text::literal(formatShare(*answer.bandwidthShare)) : Text();
    return {
        .sentence = share.isEmpty() ? Text::tr("Decoding moves %1 through the chip's memory.").arg(rate)
                                    : Text::tr("Decoding uses %1 of the chip's memory bandwidth.").arg(share),
        .emphasis = share.isEmpty() ? rate : share,
        .detail = Text::sentences(
            {Text::tr("Its kernels move %1 per pass, at %2.").arg(formatBytes(std::llround(*traffic.bytes))).arg(rate),
             answer.mfu ? Text::tr("MFU is %1.").arg(formatShare(*answer.mfu)) : Text()}),
        .caveat = Text::sentences(
            {traffic.knownShare < nearlyAll
                 ? Text::tr("This covers only the kernels whose bytes are known, which take %1 of the compute time.")
                       .arg(formatShare(traffic.knownShare))
                 : Text(),
             share.isEmpty() ? Text::tr("This chip's memory bandwidth is unknown; give --chip.") : Text()}),
        .evidence = evidencePage("serving")};
}

} // namespace

void describeUse(const AnswerFacts& facts, Answer& answer) {
    answer.mfu = meanOfRanks(facts.ranks, &RankEfficiency::mfu);
    answer.matmulShare = meanOfRanks(facts.ranks, &RankEfficiency::matmulShare);
    answer.attentionShare = meanOfRanks(facts.ranks, &RankEfficiency::attentionShare);
    const Text forGraphs = facts.traffic ? howToShapeGraphs(facts.profile, facts.traffic->rank) : Text();
    // A rate that leaves out most of the kernels says nothing of the pass.
    constexpr double leastKnown = 0.5;
    if (facts.traffic && facts.traffic->bytes && facts.traffic->knownShare >= leastKnown) {
        answer.bandwidthShare = facts.traffic->roofShare();
        answer.use = sayBandwidth(*facts.traffic, answer);
    } else if (!answer.mfu && !forGraphs.isEmpty()) {
        answer.use = {.sentence = Text::tr("Bandwidth use is unknown, because most decode kernels have no shapes."),
                      .caveat = forGraphs,
                      .evidence = evidencePage("serving")};
    } else if (answer.mfu) {
        // A small MFU is not none.
        const Text mfu = Text::literal(*answer.mfu < 0.0005 ? "<" + formatShare(0.001) : formatShare(*answer.mfu));
        answer.use = {.sentence = Text::tr("The model uses %1 of the chip's peak (MFU).").arg(mfu),
                      .emphasis = mfu,
                      .detail = Text::sentences({describeKernelShares(answer), describeOnePeak(facts)}),
                      .caveat = doubtsAboutMfu(facts, answer),
                      .evidence = evidencePage("efficiency")};
    } else {
        answer.use = whyNoMfu(facts);
        answer.use.detail = describeKernelShares(answer);
    }
}

} // namespace npulens
