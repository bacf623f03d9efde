#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace npulens {

/// An append-only list whose items never move, so readers need no lock while one writer appends.
template <typename T>
class StableList {
public:
    /// The caller serialises appends.
    std::uint32_t append(const T& item) {
        const std::uint32_t index = m_size.load(std::memory_order_relaxed);
        const Place place = placeOf(index);
        if (place.offset == 0)
            m_segments[place.segment].resize(firstSegmentSize << place.segment);
        m_segments[place.segment][place.offset] = item;
        m_size.store(index + 1, std::memory_order_release);
        return index;
    }

    const T& operator[](std::uint32_t index) const {
        const Place place = placeOf(index);
        return m_segments[place.segment][place.offset];
    }

    std::uint32_t size() const { return m_size.load(std::memory_order_acquire); }

private:
    static constexpr int firstSegmentBits = 10;
    static constexpr std::uint64_t firstSegmentSize = std::uint64_t{1} << firstSegmentBits;

    struct Place {
        std::size_t segment;
        std::size_t offset;
    };

    /// Each segment is twice as long as the one before.
    static Place placeOf(std::uint32_t index) {
        const std::uint64_t shifted = index + firstSegmentSize;
        const std::size_t segment = std::bit_width(shifted) - 1 - firstSegmentBits;
        return {segment, shifted - (firstSegmentSize << segment)};
    }

    std::array<std::vector<T>, 33 - firstSegmentBits> m_segments;
    std::atomic<std::uint32_t> m_size = 0;
};

} // namespace npulens
