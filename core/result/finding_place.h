#pragma once

#include "core/base/text.h"
#include "core/model/kernel_table.h"

#include <set>

namespace npulens {

/// One thing that a finding blames, which can be accepted by itself.
struct FindingPlace {
    Text item;    ///< Such as a kernel type with its dtypes, a rank or a link. Rules name it in English.
    QString line; ///< The frame that it comes from, as the profile writes it. Empty if there is none.
    std::set<std::int64_t> ranks;
    std::int64_t count = 1; ///< The count and the time are those of the rank where the place is largest.
    std::optional<Ns> time;

    /// The item and, briefly, the line.
    Text label() const;
    /// Adds the same place as it occurs on other ranks.
    void merge(const FindingPlace& other);
};

/// Each place once, with all its ranks, by falling time.
std::vector<FindingPlace> mergedPlaces(const std::vector<FindingPlace>& places);

} // namespace npulens
