#pragma once

#include "core/model/kernel_table.h"

#include <vector>

namespace npulens {

struct TimeRange {
    Ns start = 0;
    Ns end = 0;

    bool operator==(const TimeRange&) const = default;
    Ns length() const { return end - start; }
    /// An event of no length counts if it lies inside.
    bool overlaps(Ns from, Ns to) const { return from < end && (to > start || from >= start); }
    TimeRange shifted(Ns by) const { return {start + by, end + by}; }
    TimeRange united(TimeRange other) const { return {std::min(start, other.start), std::max(end, other.end)}; }
};

/// The time that a set of intervals covers. Streams overlap, so elapsed time is a union and never a sum.
class Coverage {
public:
    /// Intervals come in start order.
    void add(Ns start, Ns end);

    Ns total() const { return m_spans.empty() ? 0 : m_spans.back().coveredThrough; }
    Ns end() const { return m_spans.empty() ? 0 : m_spans.back().end; }
    /// The covered part of [start, end).
    Ns within(Ns start, Ns end) const { return before(end) - before(start); }
    /// A faster form for queries that come nearly in time order. `place` is a search hint: start with any value, and
    /// pass the same variable to each call.
    Ns within(Ns start, Ns end, std::size_t& place) const;
    /// The time that this coverage covers and `other` does not.
    Ns outside(const Coverage& other) const;
    /// The stretches of `range` that are covered, or those that are not.
    std::vector<TimeRange> stretches(TimeRange range, bool covered) const;

private:
    struct Span {
        Ns start;
        Ns end;
        Ns coveredThrough; ///< The length of this and all earlier spans.
    };

    Ns before(Ns time) const;

    std::vector<Span> m_spans;
};

} // namespace npulens
