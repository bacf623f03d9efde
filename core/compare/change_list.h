#pragma once

#include "core/compare/row_subject.h"
#include "core/compare/time_change.h"

namespace npulens {

/// A table of changes, and what its rows are about.
struct ChangeList {
    struct Entry {
        std::size_t row = 0;
        Text label;
        TimeChange time;
    };

    Table table;
    SubjectOfRow subjectOf;
    std::vector<Entry> largest; ///< The few rows that may be among the comparison's largest changes.
};

inline constexpr std::size_t mostLargestChanges = 10;

} // namespace npulens
