#pragma once

#include "core/model/kernel_table.h"

#include <vector>

namespace npulens {

/// The time that a set of intervals covers. Streams overlap, so elapsed time is a union and never a sum.
class Coverage {
public:
    /// Intervals come in start order.
    void add(Ns start, Ns end);

    Ns total() const { return m_spans.empty() ? 0 : m_spans.back().coveredThrough; }
    /// The covered part of [start, end).
    Ns within(Ns start, Ns end) const { return before(end) - before(start); }
    /// The part of this that `other` leaves uncovered.
    Ns outside(const Coverage& other) const;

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
