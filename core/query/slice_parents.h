#pragma once

#include "core/model/timeline.h"
#include <span>

namespace npulens {

/// Calls `visit(slice, parent)` for a row's slices; `parent` is the index of the slice above that holds it, if any.
template <typename Visit>
void withParents(std::span<const Slice> row, std::span<const Slice> above, const Visit& visit) {
    std::size_t parent = 0;
    for (std::size_t index = 0; index < row.size(); ++index) {
        while (parent + 1 < above.size() && above[parent + 1].start <= row[index].start)
            ++parent;
        const bool holds =
            parent < above.size() && above[parent].start <= row[index].start && row[index].end <= above[parent].end;
        visit(index, holds ? std::optional(parent) : std::nullopt);
    }
}

} // namespace npulens
