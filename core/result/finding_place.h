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
    std::int64_t count = 1; ///< On the rank where it is largest, like the time.
    std::optional<Ns> time;

    /// The item and, briefly, the line.
    Text label() const;
    /// Takes in the same place on other ranks.
    void merge(const FindingPlace& other);
};

/// Each place once, with all its ranks, by falling time.
std::vector<FindingPlace> mergedPlaces(const std::vector<FindingPlace>& places);

} // namespace npulens
