#pragma once

#include <QHash>

#include <cstring>
#include <mutex>
#include <span>
#include <unordered_map>

namespace npulens {

/// Keeps one copy of each distinct value. The ranks of a large job mostly run the same kernels, so most of what is
/// known about one rank is also known about hundreds of others. Thread-safe.
template <typename Value>
class EqualValues {
public:
    /// The copy that is kept, which lives as long as this object. Equal values must have the same hash.
    template <typename Equal = std::equal_to<>>
    const Value& keep(Value value, std::size_t hash, const Equal& areEqual = {}) {
        const std::scoped_lock lock(m_mutex);
        for (auto [known, end] = m_values.equal_range(hash); known != end; ++known)
            if (areEqual(known->second, value))
                return known->second;
        return m_values.emplace(hash, std::move(value))->second;
    }

    /// For a list whose elements have no padding. Comparing bytes makes NaN equal to itself.
    const Value& keepByBytes(Value list) {
        const auto bytesOfList = [](const Value& each) { return std::as_bytes(std::span(each)); };
        const std::size_t hash = qHashBits(bytesOfList(list).data(), bytesOfList(list).size());
        return keep(std::move(list), hash, [&](const Value& one, const Value& other) {
            return one.size() == other.size() &&
                   (one.empty() || std::memcmp(one.data(), other.data(), bytesOfList(one).size()) == 0);
        });
    }

private:
    std::mutex m_mutex;
    std::unordered_multimap<std::size_t, Value> m_values;
};

} // namespace npulens
