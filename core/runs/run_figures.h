#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/noise.h"
#include "core/derive/parallel/step_tokens.h"
#include "core/import/assemble/load_options.h"

namespace npulens {

/// How the runs of a list are read and judged.
struct RunReading {
    LoadOptions load;
    std::shared_ptr<const AdviceSettings> settings;
    Filter scope;
};

/// What a list shows of a run. Each is empty where the capture does not tell.
struct RunFigures {
    std::optional<StepSpread> step;
    std::optional<StepTokens> tokens;
    std::optional<double> mfu;              ///< The mean of the ranks.
    std::optional<std::int64_t> peakMemory; ///< Of the rank that has the most.
    QString findingId;                      ///< Of the one that costs most.
    Text finding;                           ///< Its title, or on what grounds there is none.

    /// Checksums of the types of its first rank's compute kernels, by which different models are told apart.
    std::set<std::int64_t> kernelTypes{};
    /// The profiler's level, and those of its options that cost time. Each is empty if it was not recorded.
    std::array<QString, 2> profiler{};

    std::optional<double> tokensPerSecond() const;
    bool differsInProfiler(const RunFigures& other) const;
};

/// Throws Cancelled.
RunFigures figuresOf(const Dataset& data, const RunReading& reading, Progress& progress);

/// Differs whenever the same files could give other figures: under other options or rules, or in another build.
QString methodOf(const RunReading& reading);

} // namespace npulens
