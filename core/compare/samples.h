#pragma once

#include "core/compare/noise.h"

namespace npulens {

/// The steps, or the serving passes, over which the times of one side are averaged. Ranks share a sample.
struct Samples {
    /// Samples that should take alike: all steps, or the passes of one phase and size.
    struct Stratum {
        std::int64_t size = 0;
        double divisor = 0; ///< Turns the time of all its samples and ranks into their part of a mean. 0 for none.
        Phase phase = Phase::Unknown;
        std::int64_t countInMean = 0; ///< With the other strata of its phase, like the next.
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
    /// Of samples that are steps. Any step is the one sample of a whole capture.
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

/// Adds up one Amount after another. Each costs as much as its calls, however many samples there are.
class AmountSum {
public:
    explicit AmountSum(const Samples& samples) : m_samples(samples), m_sums(samples.all.size()) {}

    /// All samples of one amount are of one phase.
    void add(std::size_t sample, Ns time, std::int64_t calls = 1);
    /// And begins the next.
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
