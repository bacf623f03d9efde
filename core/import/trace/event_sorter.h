#pragma once

#include "core/import/trace/raw_event.h"
#include "core/import/trace/trace_part.h"
#include "core/import/trace/trace_reader.h"
#include "core/import/trace/track_reader.h"

#include <simdjson.h>

#include <deque>

namespace npulens {

enum class GpuEvent { None, Kernel, Copy, Fill, Sync, Call, Mirror };

/// Tells what each event of a profiler's trace is, and puts it into its list of a TracePart. One per thread.
class EventSorter {
public:
    EventSorter(StringPool& strings, StackTree& stacks, const TraceOptions& options);

    /// Call this before parsing another text, because the remembered ids point into the last one.
    void forgetText() { m_lastProcess = m_lastThread = "\""; }
    bool choosesRank() const { return !m_rankLabel.empty(); }
    /// Strips a merged trace's rank label from the process id. Returns false for the events of other ranks.
    bool takeRankLabel(RawEvent& event, TracePart& part) const;
    void add(char phase, const RawEvent& event, TracePart& part);
    void addEdge(bool begins, const RawEvent& event, std::string_view object, TracePart& part);

private:
    /// Negative unless it is plausible.
    Ns timeOf(const RawEvent& event) const;
    std::int64_t threadOf(const RawEvent& event) const;
    /// A thread's events usually follow each other, so most are recognised by the text of their ids, without parsing.
    void noteHostThread(const RawEvent& event, TracePart& part);
    /// The text of a string token. It lasts until the next call.
    std::string_view unescaped(std::string_view token);
    StackId stackOf(std::string_view token);
    void addMetadata(const RawEvent& event, TracePart& part);
    void addAllocation(const RawEvent& event, TracePart& part);
    void addGpuSlice(const RawEvent& event, GpuEvent kind, const HostSlice& slice, std::string_view name,
                     TracePart& part);
    static TracePart::Control& addControl(const RawEvent& event, const HostSlice& slice, std::int64_t stream,
                                          StreamTaskKind kind, std::string_view description, TracePart& part);
    void addDeviceMemory(const RawEvent& event, TracePart& part);
    void addFrequency(const RawEvent& event, TracePart& part);
    void addPiece(const RawEvent& event, TracePart& part);
    void addFlowEnd(const RawEvent& event, std::vector<TracePart::FlowEnd>& ends, TracePart& part);
    void addSlice(const RawEvent& event, TracePart& part);
    /// Only Kineto writes them as lists. An NPU's kernels have shapes of their own.
    StringId inputsOf(const RawEvent& event);
    HostSlice named(HostSlice slice, std::string_view name);
    void addNamedSlice(const RawEvent& event, const HostSlice& slice, std::string_view category, bool isStep,
                       TracePart& part);
    void addTask(const RawEvent& event, const HostSlice& slice, std::string_view name, bool isCommunication,
                 std::vector<TracePart::Task>& tasks);
    void addOtherSlice(const RawEvent& event, const HostSlice& slice, std::string_view category, TracePart& part);
    /// Of any event but a slice.
    void addForTimeline(char phase, const RawEvent& event, TracePart& part);

    simdjson::dom::parser m_stringParser;
    StringInterner m_intern;
    std::string m_inputs;
    StackTree& m_stacks;
    std::string m_stepMarker;
    bool m_withLanes;
    Ns m_baseTime;
    std::string m_rankLabel;
    std::set<std::pair<std::int64_t, std::int64_t>> m_ambiguousThreads;
    bool m_namesLaunches;
    std::string_view m_lastProcess; ///< Like `m_lastThread`, this points into the text that is being parsed.
    std::string_view m_lastThread;
    QHash<QByteArrayView, StackId> m_knownStacks;
    std::deque<std::string> m_stackTexts;
    std::size_t m_stackTextBytes = 0;
    TrackReader m_tracks;
};

} // namespace npulens
