#pragma once

#include "core/model/profile.h"
#include "core/model/work_rules.h"

namespace npulens {

enum class PeakOrigin : std::uint8_t {
    Unknown,
    Counters,    ///< The cores and the clock follow from the kernels' cycles.
    Blocks,      ///< The clock is recorded, and the cores are the most that a kernel used.
    DeviceInfo,  ///< The capture states its cores.
    Table,       ///< The rules know the device's name.
    GivenChip,   ///< --chip
    GivenFigure, ///< --peak-tflops
};

/// The most that a rank's matrix units can do.
struct Peak {
    PeakOrigin origin = PeakOrigin::Unknown;
    QString chip; ///< Its id in the rules, if it is known.
    std::optional<std::int64_t> cores;
    std::optional<double> megahertz;
    ByPrecision flopsPerSecond;
    ByPrecision flopsPerCycle; ///< Of one cube core. They hold even where the peak is unknown.
    std::optional<double> bytesPerSecond;

    /// FLOP/s at 16 bits.
    std::optional<double> flops() const {
        return flopsPerSecond[Precision::Half] > 0 ? std::optional(flopsPerSecond[Precision::Half]) : std::nullopt;
    }
};

/// As in JSON; empty if unknown.
QString peakOriginName(PeakOrigin origin);
/// Such as "20 cores at 1650 MHz, from the kernels' counters".
Text describePeakOrigin(const Peak& peak);

/// Empty unless the text is a peak that a chip could have.
std::optional<double> parseTeraflops(const QString& text);
/// The rules that the profile was opened under.
const WorkRules& workRulesOf(const Profile& profile);
/// Throws UsageError if the rules have no such chip.
const Chip& requireChip(const WorkRules& rules, const QString& name);
Peak findPeak(const Profile& profile, const Rank& rank);

} // namespace npulens
