#include "core/derive/work/peak.h"

#include "core/base/statistics.h"
#include "core/base/wildcards.h"
#include "core/model/core_kind.h"

#include <QRegularExpression>

#include <cmath>

namespace npulens {
namespace {

const Chip* chipNamed(const WorkRules& rules, const QString& name) {
    static const QRegularExpression maker(R"(^ascend[\s_-]*)", QRegularExpression::CaseInsensitiveOption);
    const QString bare = name.trimmed().remove(maker);
    for (const Chip& chip : rules.chips)
        if (const Wildcards fits(chip.names); QString(chip.id).remove(maker).compare(bare, Qt::CaseInsensitive) == 0 ||
                                              fits(bare) || fits(name.trimmed()))
            return &chip;
    return nullptr;
}

Peak peakOfChip(const WorkRules& rules, const Chip& chip, PeakOrigin origin) {
    Peak peak{origin,
              chip.id,
              chip.cores,
              chip.megahertz,
              {},
              chip.flopsPerCycle.value_or(rules.flopsPerCycle),
              chip.bytesPerSecond};
    peak.flopsPerSecond = chip.flopsPerSecond.value_or(
        peak.flopsPerCycle.times(static_cast<double>(chip.cores.value_or(0)) * chip.megahertz.value_or(0) * 1e6));
    return peak;
}

/// What a rank's cube kernels show of the chip.
struct CubeEvidence {
    std::optional<double> megahertz;
    std::optional<std::int64_t> cores;
    std::int64_t mostBlocks = 0; ///< Of a kernel that ran them all at once.
};

/// The profiler works out a kernel's core time and its cube utilisation from the cycles, the clock and the cores.
/// This inverts it.
CubeEvidence cubeEvidenceOf(const Profile& profile, const KernelTable& kernels) {
    // Some thousands settle a median.
    constexpr std::size_t enough = 4096;
    const std::array cubes{profile.strings->intern(cores::cube), profile.strings->intern("MIX_AIC")};
    std::vector<double> clocks;
    std::vector<std::int64_t> blocks;
    std::vector<double> coreClocks;
    CubeEvidence evidence;
    for (qsizetype row = 0; row < kernels.size() && clocks.size() < enough; ++row) {
        if ((kernels.core[row] != cubes[0] && kernels.core[row] != cubes[1]) || kernels.blocks[row] <= 0)
            continue;
        evidence.mostBlocks = std::max<std::int64_t>(evidence.mostBlocks, kernels.blocks[row]);
        const CubeCounters& counters = kernels.cube[row];
        if (!kernels.hasSoundCounters[row] || counters.cycles <= 0 || counters.time <= 0 || kernels.duration[row] <= 0)
            continue;
        clocks.push_back(1e3 * counters.cycles / counters.time / kernels.blocks[row]);
        blocks.push_back(kernels.blocks[row]);
        if (counters.occupancy > 0)
            coreClocks.push_back(1e3 * counters.cycles / counters.occupancy /
                                 static_cast<double>(kernels.duration[row]));
    }
    if (clocks.empty())
        return evidence;
    // More blocks than cores run in waves, which divide the clock. Those with the fewest blocks need the fewest.
    const std::int64_t usualBlocks = lowerMedian(std::vector(blocks));
    std::vector<double> ofNarrow;
    for (std::size_t index = 0; index < clocks.size(); ++index)
        if (blocks[index] <= usualBlocks)
            ofNarrow.push_back(clocks[index]);
    std::ranges::sort(ofNarrow);
    const double inOneWave = ofNarrow[ofNarrow.size() * 9 / 10];
    evidence.mostBlocks = 0;
    for (std::size_t index = 0; index < clocks.size(); ++index) {
        const double waves = std::max(1.0, std::round(inOneWave / clocks[index]));
        clocks[index] *= waves;
        evidence.mostBlocks = std::max(evidence.mostBlocks, waves == 1 ? blocks[index] : 0);
    }
    // Outside these, the counters are not what they claim to be.
    constexpr double slowestClock = 100;
    constexpr double fastestClock = 5000;
    constexpr double mostCores = 1024;
    const double clock = std::round(upperMedian(clocks));
    if (clock < slowestClock || clock > fastestClock)
        return {};
    evidence.megahertz = clock;
    if (const double count = coreClocks.empty() ? 0 : upperMedian(coreClocks) / clock; count > 0.5 && count < mostCores)
        evidence.cores = std::llround(count);
    return evidence;
}

/// The clock drops while the chip idles, so the highest counts.
std::optional<double> recordedClock(const Rank& rank) {
    if (rank.activity && !rank.activity->frequencies.empty())
        return std::ranges::max(rank.activity->frequencies, {}, &FrequencySample::megahertz).megahertz;
    if (rank.info.ratedMegahertz > 0)
        return static_cast<double>(rank.info.ratedMegahertz.value_or(0));
    return std::nullopt;
}

std::vector<const Chip*> chipsWith(const WorkRules& rules, std::int64_t cores, double megahertz, double tolerance) {
    std::vector<const Chip*> chips;
    for (const Chip& chip : rules.chips)
        if (chip.cores == cores && std::abs(chip.megahertz.value_or(0) / megahertz - 1) <= tolerance)
            chips.push_back(&chip);
    return chips;
}

Peak peakOfCapture(const Profile& profile, const Rank& rank) {
    const WorkRules& rules = workRulesOf(profile);
    const CubeEvidence evidence = cubeEvidenceOf(profile, rank.kernels);
    Chip chip{.cores = evidence.cores, .megahertz = evidence.megahertz ? evidence.megahertz : recordedClock(rank)};
    const double clock = chip.megahertz.value_or(0);
    PeakOrigin origin = PeakOrigin::Counters;
    if (!chip.cores && rank.info.cubeCores > 0) {
        chip.cores = rank.info.cubeCores;
        origin = PeakOrigin::DeviceInfo;
    } else if (!chip.cores && clock > 0 && !chipsWith(rules, evidence.mostBlocks, clock, 0.15).empty()) {
        // Blocks are only a lower bound, so they count only where some chip has that many cores.
        chip.cores = evidence.mostBlocks;
        origin = PeakOrigin::Blocks;
    }
    if (!chip.cores || clock <= 0)
        return peakOfChip(rules, chip, PeakOrigin::Unknown);
    // Chips with the same cores and clock may differ in their memory.
    const std::vector<const Chip*> alike = chipsWith(rules, *chip.cores, clock, 0.01);
    const auto takeShared = [&](auto member) {
        if (!alike.empty() &&
            std::ranges::all_of(alike, [&](const Chip* each) { return each->*member == alike[0]->*member; }))
            chip.*member = alike[0]->*member;
    };
    takeShared(&Chip::flopsPerCycle);
    takeShared(&Chip::bytesPerSecond);
    return peakOfChip(rules, chip, origin);
}

} // namespace

QString peakOriginName(PeakOrigin origin) {
    static const QStringList names{"", "counters", "blocks", "device-info", "table", "given-chip", "given-figure"};
    return names[static_cast<int>(origin)];
}

Text describePeakOrigin(const Peak& peak) {
    const auto withCores = [&peak](const Text& text) {
        return text.arg(peak.cores.value_or(0)).arg(std::llround(peak.megahertz.value_or(0)));
    };
    switch (peak.origin) {
    case PeakOrigin::Unknown:
        return Text::tr("not known");
    case PeakOrigin::Counters:
        return withCores(Text::tr("%1 cube cores at %2 MHz, from the kernels' counters"));
    case PeakOrigin::Blocks:
        return withCores(Text::tr("%1 cube cores, the most that a kernel used, at the recorded %2 MHz"));
    case PeakOrigin::DeviceInfo:
        return withCores(Text::tr("%1 cube cores at %2 MHz, as the capture states"));
    case PeakOrigin::Table:
        return Text::tr("%1 in the chip table, matched by device name").arg(peak.chip);
    case PeakOrigin::GivenChip:
        return Text::tr("%1 in the chip table, as specified").arg(peak.chip);
    case PeakOrigin::GivenFigure:
        return Text::tr("as specified");
    }
    return {};
}

std::optional<double> parseTeraflops(const QString& text) {
    const double teraflops = text.toDouble();
    return teraflops >= 0.001 && teraflops <= 1e6 ? std::optional(teraflops) : std::nullopt;
}

const WorkRules& workRulesOf(const Profile& profile) {
    static const WorkRules none;
    return profile.wholeJob().workRules ? *profile.wholeJob().workRules : none;
}

const Chip& requireChip(const WorkRules& rules, const QString& name) {
    if (const Chip* chip = chipNamed(rules, name))
        return *chip;
    QStringList ids;
    for (const Chip& chip : rules.chips)
        ids << chip.id;
    rejectValue("--chip", name, Text::literal(ids.join(", ")));
}

Peak findPeak(const Profile& profile, const Rank& rank) {
    const WorkRules& rules = workRulesOf(profile);
    const GivenPeak& given = profile.givenPeak;
    Peak peak = !given.chip.isEmpty() ? peakOfChip(rules, requireChip(rules, given.chip), PeakOrigin::GivenChip)
                : rank.info.isGpu     ? Peak()
                                      : peakOfCapture(profile, rank);
    if (const Chip* chip = peak.flops() || rank.info.chip.isEmpty() ? nullptr : chipNamed(rules, rank.info.chip))
        peak = peakOfChip(rules, *chip, PeakOrigin::Table);
    if (given.teraflops) {
        // Other precisions keep their proportion to 16 bits, where that is known.
        ByPrecision rates = peak.flops() ? peak.flopsPerSecond : peak.flopsPerCycle;
        if (rates[Precision::Half] <= 0)
            rates = {{1}};
        peak.flopsPerSecond = rates.times(*given.teraflops * 1e12 / rates[Precision::Half]);
        peak.origin = PeakOrigin::GivenFigure;
    }
    return peak;
}

} // namespace npulens
