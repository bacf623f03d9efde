#pragma once

#include "core/model/kernel_table.h"

#include <optional>
#include <vector>

namespace npulens {

/// A value over time. Each sample holds until the next.
class Levels {
public:
    struct Sample {
        Ns time = 0;
        std::int64_t value = 0;
    };

    struct Extremes {
        std::int64_t low = 0;
        std::int64_t high = 0;
    };

    Levels() = default;
    /// Takes the samples in any order. Samples with the same time keep their relative order.
    explicit Levels(std::vector<Sample> samples);

    const std::vector<Sample>& samples() const { return m_samples; }
    bool isEmpty() const { return m_samples.empty(); }
    /// Empty before the first sample, as are within() and peak().
    std::optional<std::int64_t> at(Ns time) const;
    /// The lowest and highest value held from `start` to `end`, however briefly, so that a chart loses no peak between
    /// two pixels.
    std::optional<Extremes> within(Ns start, Ns end) const;
    /// The first moment of the highest value.
    std::optional<Sample> peak(Ns start = 0, Ns end = std::numeric_limits<Ns>::max()) const;

private:
    static constexpr std::size_t blockSize = 64;

    /// The samples that hold at some moment from `start` to `end`.
    std::pair<std::size_t, std::size_t> heldWithin(Ns start, Ns end) const;

    std::vector<Sample> m_samples;
    std::vector<Extremes> m_blocks;
};

} // namespace npulens
