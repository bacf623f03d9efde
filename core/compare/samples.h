#pragma once

#include "core/compare/noise.h"

namespace npulens {

/// The steps, or the serving passes, over which the times of one side are averaged. Ranks share a sample.
struct Samples {
    /// Samples that should take alike: all steps, or the passes of one phase and size.
    struct Stratum {
        std::int64_t size = 0;
        /// Dividing the stratum's total time, over all its samples and ranks, by this gives its part of the mean. It is
        /// 0 if the stratum has no part in the mean.
        double divisor = 0;
        Phase phase = Phase::Unknown;
        std::int64_t countInMean = 0; ///< This and the next cover all strata of its phase.
        std::int64_t freedomInMean = 0;
    };
    struct Sample {
        std::size_t stratum = 0;
        std::int64_t ranks = 0;
        std::int64_t id = 0; ///< The number of the step or pass.
    };

    std::vector<Stratum> strata;
    std::vector<Sample> all; ///< By stratum, then id.

    /// From the number of ranks that have each step.
    static Samples ofSteps(const std::map<std::int64_t, std::int64_t>& ranksOfStep);
    /// One sample, whose mean is its total.
    static Samples ofWholeCapture() { return ofSteps({{noId, 1}}); }
    /// The sample of a step, if the samples are steps. If the whole capture is one sample, every step maps to it.
    std::optional<std::size_t> ofStep(std::int64_t step) const;
    const Stratum& stratumOf(std::size_t sample) const { return strata[all[sample].stratum]; }
};

/// Something that was called on a side.
struct Amount {
    std::int64_t count = 0;
    double calls = 0; ///< In a mean step or pass, like the time.
    Spread time;

    double meanOfCall() const { return calls > 0 ? time.mean / calls : 0; }
    Amount scaled(double factor) const { return {count, calls * factor, time.scaled(factor)}; }
};

/// Builds Amounts one after another. The cost of each depends on its number of calls, not on the number of samples.
class AmountSum {
public:
    explicit AmountSum(const Samples& samples) : m_samples(samples), m_sums(samples.all.size()) {}

    /// All samples of one amount are of one phase.
    void add(std::size_t sample, Ns time, std::int64_t calls = 1);
    /// Returns the finished amount, and starts the next.
    Amount take();

private:
    struct Sum {
        Ns time = 0;
        std::int64_t calls = 0;
        bool isUsed = false;
    };

    const Samples& m_samples;
    std::vector<Sum> m_sums;
    std::vector<std::size_t> m_used;
};

} // namespace npulens
