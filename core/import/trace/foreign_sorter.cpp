#include "core/import/trace/foreign_sorter.h"

#include <algorithm>

namespace npulens {

ForeignSorter::ForeignSorter(StringPool& strings, const TraceOptions& options)
    : m_intern(strings), m_tracks(strings), m_withLanes(options.withLanes), m_baseTime(options.baseTime) {}

std::optional<Ns> ForeignSorter::timeOf(const RawEvent& event, TracePart& part) const {
    constexpr Ns farthest = Ns{1} << 62;
    const std::optional<Ns> recorded = parseScaled(trimmed(tokens::plain(event.time)), 3);
    if (recorded && *recorded > -farthest && *recorded < farthest) {
        const Ns time = *recorded + m_baseTime;
        part.earliestTime = std::min(part.earliestTime, time);
        if (isPlausibleInterval(time, 0))
            return time;
    }
    ++part.badEvents;
    return std::nullopt;
}

void ForeignSorter::add(char phase, const RawEvent& event, TracePart& part) {
    part.namesTaskTypes = part.namesTaskTypes || !event.taskType.empty();
    if (phase == 'M' && m_withLanes)
        m_tracks.addMetadata(event, part.tracks);
    const std::optional<Ns> time = phase != 'M' && phase != '\0' ? timeOf(event, part) : std::nullopt;
    if (!time)
        return;
    // Chrome leaves out the duration of a slice that is still running, and Perfetto writes -1.
    const bool isRunning = phase == 'X' && (event.duration.empty() || tokens::plain(event.duration) == "-1");
    const Ns duration = phase == 'X' && !isRunning ? tokens::microseconds(event.duration) : 0;
    if (!isPlausibleInterval(*time, duration)) {
        ++part.badEvents;
    } else if (m_withLanes) {
        m_tracks.add(phase, event, {*time, isRunning ? TrackEvents::unfinished : *time + duration},
                     TrackEvents::Kind::Own, part.tracks);
    } else if (phase != 'C') {
        // The first reading tells of the events whose time is astray.
        part.tracks.spans.push_back({{}, *time, *time, m_intern(tokens::plain(event.name))});
    }
}

void ForeignSorter::addEdge(bool begins, const RawEvent& event, std::string_view object, TracePart& part) {
    const TraceThread on = m_tracks.threadOf(event, part.tracks);
    if (const std::optional<Ns> time = timeOf(event, part))
        part.edges.push_back({on.process, on.thread, *time, begins, false, m_intern(tokens::plain(event.name)),
                              std::string(object.substr(1, object.size() - 2))});
}

} // namespace npulens
