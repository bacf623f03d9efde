#pragma once

#include "core/model/string_pool.h"

#include <vector>

namespace npulens {

/// A value for each string, as quick to reach as in a list. Its cost follows the strings that are asked for and not
/// the size of the pool, which grows with the ranks of a job. So each rank can have one of its own.
template <typename T>
class ByString {
public:
    T& operator[](StringId id) {
        const std::size_t page = static_cast<std::size_t>(id) / pageSize;
        if (page >= m_pages.size())
            m_pages.resize(page + 1);
        if (m_pages[page].empty())
            m_pages[page].resize(pageSize);
        return m_pages[page][static_cast<std::size_t>(id) % pageSize];
    }

    /// The default value for a string that was given none.
    T value(StringId id) const {
        const std::size_t page = static_cast<std::size_t>(id) / pageSize;
        return page < m_pages.size() && !m_pages[page].empty() ? m_pages[page][static_cast<std::size_t>(id) % pageSize]
                                                               : T();
    }

private:
    static constexpr std::size_t pageSize = 1024;

    std::vector<std::vector<T>> m_pages;
};

} // namespace npulens
