#include "core/model/levels.h"

#include "core/base/sorted.h"

#include <algorithm>

namespace npulens {
namespace {

Levels::Extremes united(Levels::Extremes one, Levels::Extremes other) {
    return {std::min(one.low, other.low), std::max(one.high, other.high)};
}

} // namespace

Levels::Levels(std::vector<Sample> samples) : m_samples(std::move(samples)) {
    sortNearlySorted(m_samples, &Sample::time);
    for (std::size_t index = 0; index < m_samples.size(); ++index) {
        const Extremes own{m_samples[index].value, m_samples[index].value};
        if (index % blockSize == 0)
            m_blocks.push_back(own);
        m_blocks.back() = united(m_blocks.back(), own);
    }
}

std::optional<std::int64_t> Levels::at(Ns time) const {
    const auto after = std::ranges::upper_bound(m_samples, time, {}, &Sample::time);
    return after == m_samples.begin() ? std::nullopt : std::optional(std::prev(after)->value);
}

std::pair<std::size_t, std::size_t> Levels::heldWithin(Ns start, Ns end) const {
    auto first = std::ranges::lower_bound(m_samples, start, {}, &Sample::time);
    const auto last = std::ranges::upper_bound(first, m_samples.end(), end, {}, &Sample::time);
    if (first != m_samples.begin() && (first == m_samples.end() || first->time > start))
        --first;
    return {first - m_samples.begin(), last - m_samples.begin()};
}

std::optional<Levels::Extremes> Levels::within(Ns start, Ns end) const {
    auto [next, last] = heldWithin(start, end);
    if (next >= last)
        return std::nullopt;
    Extremes all{m_samples[next].value, m_samples[next].value};
    while (next < last) {
        const bool isWholeBlock = next % blockSize == 0 && next + blockSize <= last;
        all = united(all, isWholeBlock ? m_blocks[next / blockSize]
                                       : Extremes{m_samples[next].value, m_samples[next].value});
        next += isWholeBlock ? blockSize : 1;
    }
    return all;
}

std::optional<Levels::Sample> Levels::peak(Ns start, Ns end) const {
    const auto [first, last] = heldWithin(start, end);
    if (first >= last)
        return std::nullopt;
    const Sample highest = std::ranges::max(std::span(m_samples).subspan(first, last - first), {}, &Sample::value);
    return Sample{std::max(highest.time, start), highest.value};
}

} // namespace npulens
