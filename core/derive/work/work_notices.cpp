#include "core/derive/work/work_notices.h"

#include "core/base/format.h"
#include "core/derive/work/work.h"

namespace npulens {
namespace {

/// The kernels of one notice.
class Noticed {
public:
    void add(const Dataset& data, KernelRef ref) {
        const Ns duration = data.at(&KernelTable::duration, ref);
        if (m_count++ == 0 || duration > m_longestTime) {
            m_longest = ref;
            m_longestTime = duration;
        }
    }

    /// `cause` gets the count, and the name of the longest.
    void report(const Dataset& data, const char* code, Diagnostic::Level level, const Text& cause, const Text& nextStep,
                Diagnostics& diagnostics) const {
        if (m_count == 0)
            return;
        const StringId type = data.at(&KernelTable::type, m_longest);
        const QString name = data.text(type != StringId::None ? type : data.at(&KernelTable::name, m_longest));
        const QString shapes = elided(formatShapes(data.text(data.at(&KernelTable::inputShapes, m_longest))), 60);
        diagnostics.push_back(
            {code, level, data.profile().path,
             cause.arg(formatCount(m_count)).arg((elided(demangled(name), 60) + ' ' + shapes).trimmed()), nextStep, 0,
             -1, m_count});
    }

private:
    std::int64_t m_count = 0;
    KernelRef m_longest;
    Ns m_longestTime = 0;
};

} // namespace

Diagnostics faultsInWork(const Dataset& data, KernelRefs kernels) {
    Noticed malformed;
    Noticed abovePeak;
    Noticed aboveCounters;
    for (const KernelRef ref : kernels) {
        const KernelWork& work = workOf(data, ref);
        if (work.basis == WorkBasis::Malformed)
            malformed.add(data, ref);
        if (!work.hasFlops())
            continue;
        if (sumWork(data, {&ref, 1}).peakShare() > 1)
            abovePeak.add(data, ref);
        else if (work.executedFlops > 0 && work.executedFlops < counterSlack * work.flops)
            aboveCounters.add(data, ref);
    }
    Diagnostics diagnostics;
    malformed.report(data, "malformed-shapes", Diagnostic::Level::Warning,
                     Text::tr("Kernels with no FLOPs or bytes, because their shapes are malformed or do not fit their "
                              "type: %1, such as %2."),
                     Text::tr("Use the file as the profiler wrote it, or give the type a formula in a rule file."),
                     diagnostics);
    abovePeak.report(data, "above-peak", Diagnostic::Level::Warning,
                     Text::tr("Kernels that seem faster than the chip's peak: %1, such as %2. Their formula or the "
                              "peak is wrong, and utilisation is shown uncorrected."),
                     Text::tr("Check where the peak comes from, and --chip or --peak-tflops."), diagnostics);
    aboveCounters.report(data, "above-counters", Diagnostic::Level::Warning,
                         Text::tr("Kernels whose counters show fewer FLOPs than their formula: %1, such as %2. Their "
                                  "utilisation may be overstated."),
                         Text::tr("Give the type another formula in a rule file."), diagnostics);
    return diagnostics;
}

Diagnostics gapsInWork(const Dataset& data, KernelRefs kernels) {
    std::map<WorkBasis, Noticed> byBasis;
    Noticed withoutRate;
    std::set<std::int64_t> withoutPeak;
    for (const KernelRef ref : kernels) {
        const KernelWork& work = workOf(data, ref);
        if (!work.isCompute || !(work.isMatrixWork || work.hasFlops()))
            continue;
        byBasis[work.basis].add(data, ref);
        if (!workOf(data.profile(), ref.rank).peak.flops())
            withoutPeak.insert(data.rank(ref).id);
        else if (work.hasFlops() && !work.hasTimeAtPeak())
            withoutRate.add(data, ref);
    }
    const bool isGpu = data.profile().isGpu();
    const Text recordShapes = isGpu ? Text::tr("Capture with record_shapes=True and ProfilerActivity.CPU, outside any "
                                               "replayed graph.")
                                    : Text::tr("Capture with record_shapes=True and profiler_level=Level1, and copy "
                                               "kernel_details.csv or the profiler database.");
    const Text recordCounters = isGpu ? Text::tr("A rule file can give their operator a formula.")
                                      : Text::tr("Capture with aic_metrics=PipeUtilization, whose counters give the "
                                                 "executed FLOPs, or give the type a formula in a rule file.");
    Diagnostics diagnostics;
    if (!withoutPeak.empty())
        diagnostics.push_back(
            {"unknown-peak", Diagnostic::Level::Note, data.profile().path,
             Text::tr("The capture does not show the chip's peak, so these ranks have no utilisation figures: %1.")
                 .arg(formatRangesBriefly(withoutPeak)),
             Text::tr(
                 "Give --chip, such as 910B2 or H100, or --peak-tflops. In the window, choose File > Chip and peak.")});
    withoutRate.report(data, "unknown-peak", Diagnostic::Level::Note,
                       Text::tr("Kernels for whose dtype the chip has no known peak: %1, such as %2."),
                       Text::tr("A rule file can add it to the chip."), diagnostics);
    byBasis[WorkBasis::NoShapes].report(
        data, "no-shapes", Diagnostic::Level::Warning,
        Text::tr("Matrix kernels without shapes, and so without FLOPs: %1, such as %2."), recordShapes, diagnostics);
    byBasis[WorkBasis::NoFormula].report(
        data, "no-formula", Diagnostic::Level::Warning,
        Text::tr("Matrix kernels whose FLOPs do not follow from their shapes: %1, such as %2."), recordCounters,
        diagnostics);
    byBasis[WorkBasis::Range].report(
        data, "bounded-flops", Diagnostic::Level::Note,
        Text::tr("Kernels whose FLOPs depend on lengths or a mask that was not recorded: %1, such as %2. The minimum "
                 "is assumed: equal lengths, a causal mask and nothing cached."),
        isGpu ? Text() : recordCounters, diagnostics);
    byBasis[WorkBasis::Counters].report(
        data, "counted-flops", Diagnostic::Level::Note,
        Text::tr("Kernels whose FLOPs come from their counters and not from shapes: %1, such as %2. These include "
                 "padding, so they may be too high."),
        Text::tr("If shapes are missing, capture with record_shapes=True."), diagnostics);
    return diagnostics;
}

Text describePeaks(const Profile& profile, const std::set<std::uint32_t>& ranks) {
    constexpr std::size_t mostPeaks = 4;
    std::map<std::pair<double, PeakOrigin>, std::pair<const Peak*, std::set<std::int64_t>>> peaks;
    for (const std::uint32_t rank : ranks) {
        const Peak& peak = workOf(profile, rank).peak;
        auto& [example, ids] = peaks[{peak.flops().value_or(0), peak.origin}];
        example = &peak;
        ids.insert(profile.ranks[rank].id);
    }
    std::vector<Text> sentences;
    for (const auto& [key, alike] : peaks) {
        const Text text = key.first > 0 ? Text::tr("The 16-bit peak is %1/s: %2.")
                                              .arg(formatFlops(key.first))
                                              .arg(describePeakOrigin(*alike.first))
                                        : Text::tr("The peak is unknown, so utilisation cannot be computed.");
        const Text whose = Text::tr("Rank %1").arg(formatRangesBriefly(alike.second));
        if (sentences.size() < mostPeaks)
            sentences.push_back(peaks.size() > 1 ? Text::tr("%1: %2").arg(whose).arg(text) : text);
    }
    return Text::sentences(sentences);
}

Text peaksBehindShares(const Dataset& data, KernelRefs kernels) {
    std::set<std::uint32_t> ranks;
    for (const KernelRef ref : kernels)
        if ((ranks.empty() || *ranks.rbegin() != ref.rank) && workOf(data, ref).hasTimeAtPeak())
            ranks.insert(ref.rank);
    return describePeaks(data.profile(), ranks);
}

} // namespace npulens
