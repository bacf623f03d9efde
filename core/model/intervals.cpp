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

Ns Coverage::within(Ns start, Ns end, std::size_t& place) const {
    const auto isFirstAfterStart = [&](std::size_t index) {
        return index <= m_spans.size() && (index == 0 || m_spans[index - 1].end <= start) &&
               (index == m_spans.size() || m_spans[index].end > start);
    };
    if (!isFirstAfterStart(place) && !isFirstAfterStart(++place))
        place = std::ranges::upper_bound(m_spans, start, {}, &Span::end) - m_spans.begin();
    if (place == m_spans.size() || m_spans[place].start >= end)
        return 0;
    return m_spans[place].end >= end ? end - std::max(start, m_spans[place].start) : within(start, end);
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
