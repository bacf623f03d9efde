#pragma once

#include <QtGlobal>

#include <algorithm>
#include <vector>

namespace npulens {

/// Asks for the next few entries of a rank's list. Ranks take turns every few nodes, and there are too many of them for
/// the processor to foresee what each will read. GCC drops a call to a function that does nothing else, so this and any
/// such wrapper must be inlined.
template <typename T>
Q_ALWAYS_INLINE void fetchAhead([[maybe_unused]] const std::vector<T>& list, [[maybe_unused]] std::size_t next) {
#ifdef __GNUC__
    constexpr std::size_t inCacheLine = 64 / sizeof(T);
    constexpr std::size_t ahead = 6;
    for (std::size_t index = next; index < std::min(next + ahead + inCacheLine, list.size()); index += inCacheLine)
        __builtin_prefetch(list.data() + index, 0, 2);
#endif
}

} // namespace npulens
