#include "core/model/intervals.h"

#include <algorithm>

namespace npulens {

void Coverage::add(Ns start, Ns end) {
    if (m_spans.empty() || start > m_spans.back().end) {
        m_spans.push_back({start, end, total() + end - start});
    } else if (Span& last = m_spans.back(); end > last.end) {
        last.coveredThrough += end - last.end;
        last.end = end;
    }
}

Ns Coverage::before(Ns time) const {
    const auto span = std::ranges::upper_bound(m_spans, time, {}, &Span::end);
    return span == m_spans.end() ? total() : span->coveredThrough - (span->end - std::max(time, span->start));
}

std::vector<TimeRange> Coverage::stretches(TimeRange range, bool covered) const {
    std::vector<TimeRange> result;
    const auto add = [&](Ns start, Ns end) {
        if (std::max(start, range.start) < std::min(end, range.end))
            result.push_back({std::max(start, range.start), std::min(end, range.end)});
    };
    Ns previous = range.start;
    for (auto span = std::ranges::upper_bound(m_spans, range.start, {}, &Span::end);
         span != m_spans.end() && span->start < range.end; previous = span++->end)
        add(covered ? span->start : previous, covered ? span->end : span->start);
    if (!covered)
        add(previous, range.end);
    return result;
}

Ns Coverage::outside(const Coverage& other) const {
    Ns uncovered = total();
    for (const Span& span : m_spans)
        uncovered -= other.within(span.start, span.end);
    return uncovered;
}

} // namespace npulens
