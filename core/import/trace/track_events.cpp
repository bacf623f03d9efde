#include "core/import/trace/track_events.h"

#include <algorithm>
#include <set>

namespace npulens {
namespace {

template <typename Key>
void mergeLabels(std::map<Key, TrackEvents::Label>& labels, const std::map<Key, TrackEvents::Label>& later) {
    for (const auto& [key, label] : later) {
        TrackEvents::Label& merged = labels[key];
        merged.name = label.name != StringId::None ? label.name : merged.name;
        merged.place = label.place ? label.place : merged.place;
    }
}

class TrackLinker {
public:
    using Span = TrackEvents::Span;
    using Stage = TrackEvents::Stage;

    TrackLinker(TrackEvents events, StringPool& strings) : m_events(std::move(events)), m_strings(strings) {
        for (const Span& span : m_events.spans)
            m_end = std::max({m_end, span.start, span.end});
        for (const TrackEvents::AsyncEdge& edge : m_events.asyncEdges)
            m_end = std::max(m_end, edge.span.start);
        for (const auto& [process, label] : m_events.processes)
            ++m_namesakes[label.name];
    }

    void addSpans(const std::function<bool(const Span&, std::string_view)>& isShown) {
        for (const Span& span : std::exchange(m_events.spans, {}))
            if (span.kind == TrackEvents::Kind::Own || isShown(span, m_strings.view(m_events.threads[span.on].name)))
                m_threads[span.on].push_back(sliceOf(span));
    }

    /// An end closes the last begin of its id and name. Without one it is shown as a moment.
    void pairAsyncEdges() {
        std::vector<TrackEvents::AsyncEdge>& edges = m_events.asyncEdges;
        std::ranges::stable_sort(edges, {}, [](const auto& edge) { return edge.span.start; });
        std::map<std::size_t, std::vector<TrackEvents::AsyncEdge*>> open;
        std::vector<const TrackEvents::AsyncEdge*> shown;
        for (TrackEvents::AsyncEdge& edge : edges) {
            auto& begins = open[edge.id];
            const auto begin = std::find_if(begins.rbegin(), begins.rend(), [&edge](const auto* other) {
                return edge.span.name == StringId::None || other->span.name == edge.span.name;
            });
            if (edge.stage == Stage::End && begin != begins.rend()) {
                Span& span = (*begin)->span;
                span.end = edge.span.start;
                span.arguments = span.arguments != StringId::None ? span.arguments : edge.span.arguments;
                begins.erase(std::next(begin).base());
                continue;
            }
            shown.push_back(&edge);
            if (edge.stage == Stage::Begin) {
                edge.span.end = TrackEvents::unfinished;
                begins.push_back(&edge);
            }
        }
        for (const TrackEvents::AsyncEdge* edge : shown)
            m_async[{edge->span.on.process, edge->category != StringId::None ? edge->category : edge->span.name}]
                .push_back(sliceOf(edge->span));
    }

    /// By process, and within it as the trace asks.
    void makeTracks(LaneEvents& lanes) {
        using Order = std::tuple<std::int64_t, std::int64_t, bool, std::int64_t, std::int64_t, std::string_view>;
        std::map<Order, std::pair<std::optional<TraceThread>, RecordedTrack>> ordered;
        const auto placeOf = [this](std::int64_t process) { return m_events.processes[process].place.value_or(0); };
        for (auto& [on, slices] : m_threads) {
            const TrackEvents::Label& label = m_events.threads[on];
            ordered[{placeOf(on.process), on.process, false, label.place.value_or(0), on.thread, {}}] = {
                on, {familyOf(on.process), nameOf(label, "tid ", on.thread), false, std::move(slices)}};
        }
        for (auto& [id, slices] : m_async)
            ordered[{placeOf(id.first), id.first, true, 0, 0, m_strings.view(id.second)}] = {
                std::nullopt, {familyOf(id.first), id.second, true, std::move(slices)}};
        for (auto& [order, track] : ordered) {
            if (track.first)
                m_numbers[*track.first] = lanes.tracks.size();
            lanes.tracks.push_back(std::move(track.second));
        }
    }

    /// After makeTracks().
    void makeFlows(LaneEvents& lanes) {
        std::ranges::stable_sort(m_events.flowPoints, {},
                                 [](const auto& point) { return std::tuple(point.id, point.time, point.stage); });
        const TrackEvents::FlowPoint* source = nullptr;
        for (const TrackEvents::FlowPoint& point : m_events.flowPoints) {
            if (source != nullptr && source->id == point.id && point.stage != Stage::Begin &&
                m_numbers.contains(source->on) && m_numbers.contains(point.on))
                lanes.flows.push_back(
                    {m_numbers[source->on], source->time, m_numbers[point.on], point.time, point.leadsToNext});
            if (point.stage != Stage::End)
                source = &point;
        }
    }

    void makeCounters(LaneEvents& lanes) {
        std::map<std::tuple<std::int64_t, StringId, StringId>, std::size_t> numbers;
        for (const TrackEvents::Sample& sample : m_events.samples) {
            const auto [entry, isNew] =
                numbers.try_emplace({sample.process, sample.name, sample.unit}, lanes.counters.size());
            if (isNew)
                lanes.counters.push_back({familyOf(sample.process), sample.name, sample.unit, {}});
            lanes.counters[entry->second].samples.emplace_back(sample.time, sample.value);
        }
        // CANN's trace calls the hit rate a percentage and writes a fraction.
        for (RecordedCounter& counter : lanes.counters)
            if (const std::string_view name = m_strings.view(counter.name);
                name.starts_with("LLC") && name.ends_with("Hit Rate") && m_strings.view(counter.unit) == "%" &&
                std::ranges::all_of(counter.samples, [](const auto& sample) { return sample.second <= 1; }))
                for (auto& sample : counter.samples)
                    sample.second *= 100;
    }

private:
    Slice sliceOf(const Span& span) const {
        return {span.start, span.end == TrackEvents::unfinished ? m_end : span.end, span.name,
                span.arguments != StringId::None ? static_cast<std::uint32_t>(span.arguments) : noLink};
    }

    std::string spellingOf(const char* kind, std::int64_t id) const {
        const auto spelling = m_events.spellings.find(id);
        return spelling != m_events.spellings.end() ? std::string(m_strings.view(spelling->second))
                                                    : kind + std::to_string(id);
    }

    StringId nameOf(const TrackEvents::Label& label, const char* kind, std::int64_t id) const {
        return label.name != StringId::None ? label.name : m_strings.intern(spellingOf(kind, id));
    }

    StringId familyOf(std::int64_t process) {
        const TrackEvents::Label& label = m_events.processes[process];
        if (label.name == StringId::None || m_namesakes[label.name] < 2)
            return nameOf(label, "pid ", process);
        return m_strings.intern(std::string(m_strings.view(label.name)) + " (" + spellingOf("pid ", process) + ')');
    }

    TrackEvents m_events;
    StringPool& m_strings;
    Ns m_end = 0;
    std::map<StringId, int> m_namesakes;
    std::map<TraceThread, std::vector<Slice>> m_threads;
    std::map<std::pair<std::int64_t, StringId>, std::vector<Slice>> m_async;
    std::map<TraceThread, std::size_t> m_numbers;
};

} // namespace

void TrackEvents::append(TrackEvents later) {
    spans.insert(spans.end(), later.spans.begin(), later.spans.end());
    asyncEdges.insert(asyncEdges.end(), later.asyncEdges.begin(), later.asyncEdges.end());
    flowPoints.insert(flowPoints.end(), later.flowPoints.begin(), later.flowPoints.end());
    samples.insert(samples.end(), later.samples.begin(), later.samples.end());
    mergeLabels(processes, later.processes);
    mergeLabels(threads, later.threads);
    spellings.merge(later.spellings);
}

void linkTracks(TrackEvents events, const std::function<bool(const TrackEvents::Span&, std::string_view)>& isShown,
                StringPool& strings, LaneEvents& lanes) {
    TrackLinker linker(std::move(events), strings);
    linker.addSpans(isShown);
    linker.pairAsyncEdges();
    linker.makeTracks(lanes);
    linker.makeFlows(lanes);
    linker.makeCounters(lanes);
}

} // namespace npulens
