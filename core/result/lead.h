#pragma once

#include "core/model/occurrences.h"
#include "core/query/filter.h"

namespace npulens {

/// Where a click on a row, a bar or a point takes the user.
struct Lead {
    enum class Place : std::uint8_t {
        Kernels,  ///< The operators that pass the filter.
        Timeline, ///< With `where` highlighted.
        Here,     ///< The same page, and the filter then holds for every page.
    };

    Place place = Place::Kernels;
    Filter filter;
    Text title;
    std::map<std::int64_t, Occurrences> where; ///< By rank, in rows of the whole profile.
};

} // namespace npulens
