#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace npulens {

/// A stable sort that takes about one pass where items lie near their place, as a profiler's events do.
template <typename Range, typename Key>
void sortNearlySorted(Range&& items, const Key& key) {
    const auto less = [&key](const auto& one, const auto& other) {
        return std::invoke(key, one) < std::invoke(key, other);
    };
    const auto sort = [&less](const auto& self, auto first, auto last) -> void {
        if (std::is_sorted(first, last, less))
            return;
        if (last - first <= 16) {
            for (auto next = first + 1; next != last; ++next)
                std::rotate(std::upper_bound(first, next, *next, less), next, next + 1);
            return;
        }
        const auto middle = first + (last - first) / 2;
        self(self, first, middle);
        self(self, middle, last);
        std::inplace_merge(std::upper_bound(first, middle, *middle, less), middle,
                           std::lower_bound(middle, last, *(middle - 1), less), less);
    };
    sort(sort, std::begin(items), std::end(items));
}

/// A map from id to value that is built once. Profilers hand out ids in rising order, so a sorted list misses the cache
/// less often than a hash table does.
template <typename Value>
class IdMap {
public:
    using Entry = std::pair<std::int64_t, Value>;

    IdMap() = default;
    explicit IdMap(std::vector<Entry> entries) : m_entries(std::move(entries)) {
        sortNearlySorted(m_entries, &Entry::first);
    }

    /// By id, then in the order given.
    const std::vector<Entry>& entries() const { return m_entries; }

    std::span<const Entry> all(std::int64_t id) const {
        const auto first = std::ranges::lower_bound(m_entries, id, {}, &Entry::first);
        // There are few, as a rule.
        const auto near = first + std::min<std::ptrdiff_t>(4, m_entries.end() - first);
        return {first,
                std::ranges::upper_bound(first, near != m_entries.end() && near->first == id ? m_entries.end() : near,
                                         id, {}, &Entry::first)};
    }

    /// If an id was given several values, this returns the last.
    Value value(std::int64_t id, Value otherwise = {}) const {
        const auto found = all(id);
        return found.empty() ? otherwise : found.back().second;
    }

private:
    std::vector<Entry> m_entries;
};

} // namespace npulens
