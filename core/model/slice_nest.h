#pragma once

#include "core/base/sorted.h"
#include "core/model/host_slice.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

namespace npulens {

/// Host slices nested by time on their threads.
template <typename Slice>
class SliceNest {
public:
    SliceNest() = default;
    explicit SliceNest(std::vector<Slice> slices)
        : m_slices(byThread(std::move(slices))), m_parents(m_slices.size(), none) {
        sortNearlySorted(m_slices, [](const Slice& s) { return std::tuple(s.thread, s.start, -s.end); });
        std::size_t depth = 1;
        for (std::uint32_t index = 1; index < m_slices.size(); ++index) {
            const Slice& slice = m_slices[index];
            std::uint32_t parent = m_slices[index - 1].thread == slice.thread ? index - 1 : none;
            for (; parent != none && m_slices[parent].end <= slice.start && m_slices[parent].end < slice.end; --depth)
                parent = m_parents[parent];
            depth = parent == none ? 1 : depth + 1;
            m_depth = std::max(m_depth, depth);
            m_parents[index] = parent;
        }
    }

    /// By thread, then start; a parent comes before its children.
    const std::vector<Slice>& slices() const { return m_slices; }
    std::size_t depth() const { return m_depth; }
    std::size_t indexOf(const Slice* slice) const { return slice - m_slices.data(); }
    const Slice* parent(const Slice* slice) const { return at(m_parents[indexOf(slice)]); }

    /// The innermost slice that holds `point` and lasts at least until `until`; null if there is none.
    const Slice* innermost(HostPoint point, Ns until = 0) const {
        const auto after =
            std::ranges::upper_bound(m_slices, std::pair(point.thread, point.time), {},
                                     [](const Slice& s) { return std::pair<std::int64_t, Ns>(s.thread, s.start); });
        if (!point || after == m_slices.begin() || std::prev(after)->thread != point.thread)
            return nullptr;
        const Slice* slice = &*std::prev(after);
        while (slice != nullptr && slice->end < std::max(point.time, until))
            slice = parent(slice);
        return slice;
    }

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    /// Keeps the order within a thread, which is close to that of time.
    static std::vector<Slice> byThread(std::vector<Slice> slices) {
        if (std::ranges::is_sorted(slices, {}, &Slice::thread))
            return slices;
        std::map<std::int64_t, std::size_t> places;
        for (const Slice& slice : slices)
            ++places[slice.thread];
        std::size_t count = 0;
        for (auto& [thread, place] : places)
            count += std::exchange(place, count);
        std::vector<Slice> ordered(count);
        for (const Slice& slice : slices)
            ordered[places[slice.thread]++] = slice;
        return ordered;
    }

    const Slice* at(std::uint32_t index) const { return index == none ? nullptr : &m_slices[index]; }

    std::vector<Slice> m_slices;
    std::vector<std::uint32_t> m_parents;
    std::size_t m_depth = 1;
};

} // namespace npulens
