#include "core/import/trace/trace_part.h"

#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/import/trace/mindspore_trace.h"
#include "core/model/core_kind.h"

#include <QSet>

#include <algorithm>
#include <map>
#include <tuple>

namespace npulens {
namespace {

using FlowEnd = TracePart::FlowEnd;
using FlowKind = TracePart::FlowKind;
constexpr auto flowKindCount = static_cast<std::size_t>(FlowKind::Count);

/// Moves one list out of every part, freeing each as it goes.
template <typename Select>
auto gather(std::vector<TracePart>& parts, const Select& select) {
    std::size_t count = 0;
    for (TracePart& part : parts)
        count += std::invoke(select, part).size();
    std::remove_reference_t<std::invoke_result_t<Select, TracePart&>> all;
    all.reserve(count);
    for (TracePart& part : parts) {
        const auto items = std::move(std::invoke(select, part));
        all.insert(all.end(), items.begin(), items.end());
    }
    return all;
}

template <typename T>
std::vector<T> gatherEvents(std::vector<TracePart>& parts, std::vector<T> LaunchEvents::*list) {
    return gather(parts, [list](TracePart& part) -> std::vector<T>& { return part.events.*list; });
}

class Flows {
public:
    Flows(const std::vector<FlowEnd>& starts, std::vector<FlowEnd> ends) : m_ends(std::move(ends)) {
        std::array<std::vector<IdMap<HostPoint>::Entry>, flowKindCount> sources;
        for (const FlowEnd& start : starts)
            sources[static_cast<std::size_t>(start.kind)].emplace_back(start.id, start.at);
        for (std::size_t kind = 0; kind < sources.size(); ++kind)
            m_sources[kind] = IdMap(std::move(sources[kind]));
        sortNearlySorted(m_ends, placeOf);
    }

    HostPoint sourceOf(const FlowEnd& end) const {
        const auto starts = startsOf(end);
        // Tasks that start in the same nanosecond share an id. Such a flow proves nothing.
        return !starts.empty() && std::ranges::adjacent_find(starts, std::not_equal_to()) == starts.end()
                   ? starts.front().second
                   : HostPoint();
    }

    bool hasStart(const FlowEnd& end) const { return !startsOf(end).empty(); }

    /// Null if none ends at the task.
    template <typename Task>
    const FlowEnd* endAt(FlowKind kind, const Task& task) const {
        const auto place = placeOf({0, task.process, {task.thread, task.task.start}, kind});
        const auto end = std::ranges::lower_bound(m_ends, place, {}, placeOf);
        return end != m_ends.end() && placeOf(*end) == place ? &*end : nullptr;
    }

    template <typename Task>
    HostPoint sourceOf(FlowKind kind, const Task& task) const {
        const FlowEnd* end = endAt(kind, task);
        return end != nullptr ? sourceOf(*end) : HostPoint();
    }

    const std::vector<FlowEnd>& ends() const { return m_ends; }

    std::vector<HostHandover> handovers() const {
        std::vector<HostHandover> all;
        for (const FlowEnd& end : m_ends)
            if (end.kind == FlowKind::Handover)
                all.push_back({sourceOf(end), end.at});
        return all;
    }

private:
    std::span<const IdMap<HostPoint>::Entry> startsOf(const FlowEnd& end) const {
        return m_sources[static_cast<std::size_t>(end.kind)].all(static_cast<std::int64_t>(end.id));
    }

    static std::tuple<Ns, FlowKind, std::int64_t, std::int64_t> placeOf(const FlowEnd& end) {
        return {end.at.time, end.kind, end.process, end.at.thread};
    }

    std::array<IdMap<HostPoint>, flowKindCount> m_sources;
    std::vector<FlowEnd> m_ends;
};

QHash<qint64, QString> byProcess(const std::vector<TracePart::ProcessText>& texts) {
    QHash<qint64, QString> result;
    for (const TracePart::ProcessText& each : texts)
        result.insert(each.process, each.text);
    return result;
}

using RuntimeCalls = IdMap<TracePart::RuntimeCall>;

/// Of the calls of a connection, the one that launches, or else the first. Each process counts its own connections,
/// so of several calls that launch, it is the last before the task's `start`.
HostPoint launchCall(const RuntimeCalls& calls, std::int64_t connection, Ns start) {
    const auto fit = [start](const TracePart::RuntimeCall& call) {
        return call.launchesKernel ? std::tuple(true, call.at.time <= start, -std::abs(start - call.at.time))
                                   : std::tuple(false, false, Ns{0});
    };
    const TracePart::RuntimeCall* found = nullptr;
    for (const auto& [id, call] : calls.all(connection))
        if (found == nullptr || fit(call) > fit(*found))
            found = &call;
    return found != nullptr ? found->at : HostPoint();
}

/// `answered` holds the connection ids of all device tasks.
std::vector<Ns> unansweredLaunches(const RuntimeCalls& calls, std::vector<std::int64_t> answered) {
    sortNearlySorted(answered, std::identity());
    std::vector<Ns> times;
    std::int64_t last = noId;
    for (const auto& [connection, call] : calls.entries())
        if (call.launchesKernel && std::exchange(last, connection) != connection &&
            !std::ranges::binary_search(answered, connection))
            times.push_back(call.at.time);
    return times;
}

/// The lanes of a group's pieces follow the lane of its operators.
void linkPieces(std::vector<TracePart>& parts, LaunchEvents& events) {
    using Place = std::pair<std::int64_t, std::int64_t>;
    std::map<Place, std::map<Ns, const DeviceTask*>> lanes;
    for (const TracePart& part : parts)
        for (const TracePart::Task& task : part.tasks)
            if (task.isCommunication)
                lanes[{task.process, task.thread}][task.task.start] = &task.task;
    const auto laneBefore = [&lanes](Place place) {
        const auto after = lanes.upper_bound(place);
        return after == lanes.begin() || std::prev(after)->first.first != place.first ? nullptr : &*std::prev(after);
    };

    for (const TracePart::LanePiece& piece : gather(parts, &TracePart::pieces))
        if (const auto* lane = laneBefore({piece.process, piece.at.thread}))
            if (const auto after = lane->second.upper_bound(piece.at.time); after != lane->second.begin())
                if (const DeviceTask& task = *std::prev(after)->second; piece.at.time <= task.start + task.duration)
                    events.pieces.push_back({piece.piece, task.name, task.start});

    std::map<Place, std::int64_t> planes;
    for (const TracePart::ProcessText& name : gather(parts, &TracePart::threadNames))
        if (name.text.startsWith("Plane "))
            planes[{name.process, name.thread}] = name.text.mid(6).toInt();
    for (const TracePart::ProcessSlice& task : gather(parts, &TracePart::planeTasks)) {
        const Place place(task.process, task.thread);
        if (const auto* lane = laneBefore(place))
            events.lanes.planeTasks.push_back(
                {task.start, task.end, task.name, lane->second.begin()->second->name,
                 planes.try_emplace(place, task.thread - lane->first.second - 1).first->second});
    }
}

using ProcessDevices = QHash<qint64, std::int64_t>;

ProcessDevices devicesOfProcesses(std::vector<TracePart>& parts) {
    ProcessDevices devices;
    for (const auto& [process, label, thread] : gather(parts, &TracePart::processLabels)) {
        bool isNumber = false;
        if (const int device = label.mid(3).toInt(&isNumber); isNumber && label.startsWith("NPU"))
            devices.insert(process, device);
    }
    return devices;
}

void linkControls(std::vector<TracePart>& parts, const Flows& flows, const RuntimeCalls& calls,
                  const ProcessDevices& devices, LaunchEvents& events) {
    for (TracePart& part : parts) {
        for (TracePart::Control& raw : std::exchange(part.controls, {})) {
            StreamTask& task = raw.task;
            task.device = static_cast<std::int32_t>(devices.value(raw.process, task.device));
            task.awaited.callTime = launchCall(calls, raw.awaitedConnection, task.start).time;
            const HostPoint call = launchCall(calls, raw.connection, task.start);
            if (raw.blocksHost)
                events.syncTargets.push_back({call, task.stream, task.awaited});
            else
                events.streamTasks.push_back({task, flows.sourceOf(FlowKind::OperatorToTask, raw),
                                              call ? call : flows.sourceOf(FlowKind::LaunchToTask, raw)});
        }
    }
}

/// An MSTX range that was given a stream is drawn there too, with a flow from the host's.
void linkRanges(std::vector<TracePart>& parts, const Flows& flows, const ProcessDevices& devices,
                const QHash<qint64, QString>& processNames, LaunchEvents& events, UnreadData& unread) {
    std::vector<TracePart::ProcessSlice> onStreams = gather(parts, &TracePart::streamRanges);
    std::vector<RecordedRange>& ranges = events.ranges;
    for (const TracePart::Mark& mark : gather(parts, &TracePart::marks)) {
        if (processNames.value(mark.process) == "Ascend Hardware")
            onStreams.push_back(static_cast<const TracePart::ProcessSlice&>(mark));
        else
            ranges.push_back({{mark.start, mark.end, mark.name, mark.domain}, mark.thread});
    }
    const auto placeOf = [](const RecordedRange& range) { return std::pair(range.start, range.threadId); };
    sortNearlySorted(ranges, placeOf);
    for (const TracePart::ProcessSlice& slice : onStreams) {
        const HostPoint from = flows.sourceOf(
            FlowKind::RangeToStream, TracePart::Task{{.start = slice.start}, slice.process, slice.thread, noId, false});
        const std::pair place(from.time, from.thread);
        const auto range = std::ranges::lower_bound(ranges, place, {}, placeOf);
        if (range == ranges.end() || placeOf(*range) != place) {
            ++unread["Ascend Hardware"];
            continue;
        }
        range->device = static_cast<std::int32_t>(devices.value(slice.process, noId));
        range->stream = static_cast<std::int32_t>(slice.thread);
        range->deviceStart = slice.start;
        range->deviceEnd = slice.end;
    }
}

void linkTasks(std::vector<TracePart>& parts, const Flows& flows, const RuntimeCalls& calls,
               const ProcessDevices& devices, StringPool& strings, LaunchEvents& events) {
    const auto tasks = gather(parts, &TracePart::tasks);

    std::vector<std::int64_t> answered = gather(parts, &TracePart::answered);
    for (const TracePart::Task& raw : tasks)
        answered.push_back(raw.connection);
    // Old traces give their tasks no connection.
    if (std::ranges::count(answered, noId) * 2 <= std::ssize(answered))
        events.unansweredLaunches = unansweredLaunches(calls, std::move(answered));

    // Older traces write AI_CORE for vector kernels too. Only one that names the vector core means the cube by it.
    const StringId cube = strings.intern(cores::cube);
    const StringId vector = strings.intern(cores::vector);
    const StringId cubeOrVector = strings.intern(cores::cubeOrVector);
    const bool tellsCoresApart = std::ranges::any_of(tasks, [&](const auto& raw) { return raw.task.core == vector; });
    const bool hasCommunicationLane = std::ranges::any_of(tasks, &TracePart::Task::isCommunication);

    std::vector<DeviceTask>& linked = events.tasks;
    linked.reserve(tasks.size());
    for (const TracePart::Task& raw : tasks) {
        if (hasCommunicationLane && !raw.isCommunication && strings.view(raw.task.name).starts_with("hcom_"))
            continue; // The same operator again, on its stream.
        DeviceTask& task = linked.emplace_back(raw.task);
        task.device = devices.value(raw.process, task.device);
        if (task.core == cube && !tellsCoresApart)
            task.core = cubeOrVector;
        const FlowEnd* flow = flows.endAt(FlowKind::OperatorToTask, raw);
        task.operatorAt = flow != nullptr ? flows.sourceOf(*flow) : HostPoint();
        events.brokenLinks += static_cast<int>(flow != nullptr && !task.operatorAt && !flows.hasStart(*flow));
        task.launchAt = launchCall(calls, raw.connection, task.start);
        if (!task.launchAt)
            task.launchAt = flows.sourceOf(FlowKind::LaunchToTask, raw);
    }
    for (const TracePart::Task& raw : gather(parts, &TracePart::otherTasks)) {
        DeviceTask& task = events.lanes.otherTasks.emplace_back(raw.task);
        task.device = devices.value(raw.process, task.device);
        task.operatorAt = flows.sourceOf(FlowKind::OperatorToTask, raw);
        // On a GPU, only the connection leads from a copy to the host.
        if (events.isOfGpu)
            task.launchAt = launchCall(calls, raw.connection, task.start);
    }
}

/// These lanes repeat what the kernels and the runtime calls show.
const QStringList derivedLanes{"Overlap Analysis", "HCCL", "Communication", "CANN"};

void gatherTracks(std::vector<TracePart>& parts, const QSet<qint64>& frameworkProcesses,
                  const QHash<qint64, QString>& processNames, StringPool& strings, LaunchEvents& events) {
    TrackEvents all;
    for (TracePart& part : parts)
        all.append(std::move(part.tracks));
    const auto isShown = [&](const TrackEvents::Span& span, std::string_view thread) {
        if (span.kind == TrackEvents::Kind::Summary)
            return events.tasks.empty() && events.operators.empty();
        return !frameworkProcesses.contains(span.on.process) && thread != oldCommunicationLane &&
               (events.tasks.empty() || !derivedLanes.contains(processNames.value(span.on.process)));
    };
    linkTracks(std::move(all), isShown, strings, events.lanes);
}

/// The lists that need no linking.
void gatherHostEvents(std::vector<TracePart>& parts, LaunchEvents& events) {
    events.operators = gatherEvents(parts, &LaunchEvents::operators);
    events.functions = gatherEvents(parts, &LaunchEvents::functions);
    events.enqueues = gatherEvents(parts, &LaunchEvents::enqueues);
    events.dequeues = gatherEvents(parts, &LaunchEvents::dequeues);
    events.iterations = gatherEvents(parts, &LaunchEvents::iterations);
    events.profilerSteps = gatherEvents(parts, &LaunchEvents::profilerSteps);

    events.runtimeCalls = gatherEvents(parts, &LaunchEvents::runtimeCalls);
    events.collections = gatherEvents(parts, &LaunchEvents::collections);
    events.graphMarks = gatherEvents(parts, &LaunchEvents::graphMarks);
    events.namedLaunches = gatherEvents(parts, &LaunchEvents::namedLaunches);
    events.frequencies = slowestOfDies(gather(parts, &TracePart::frequencies));
    events.lanes.cannCalls = gather(
        parts, [](TracePart & part) -> auto& { return part.events.lanes.cannCalls; });
    events.lanes.deviceMemory = gather(
        parts, [](TracePart & part) -> auto& { return part.events.lanes.deviceMemory; });
    events.lanes.deviceMarks = gather(
        parts, [](TracePart & part) -> auto& { return part.events.lanes.deviceMarks; });
    events.allocatorEvents = gatherEvents(parts, &LaunchEvents::allocatorEvents);
}

} // namespace

LaunchEvents linkTraceParts(std::vector<TracePart> parts, StringPool& strings, UnreadData& unread) {
    LaunchEvents events;
    events.isOfGpu = std::ranges::any_of(parts, [](const TracePart& part) { return part.events.isOfGpu; });
    for (const TracePart& part : parts) {
        events.untimedTasks += part.events.untimedTasks;
        for (const auto& [kind, count] : part.unread)
            unread[kind] += count;
    }
    const auto flowStarts = gather(parts, &TracePart::flowStarts);
    takeOldCommunication(parts, strings);
    std::optional<Flows> flows;
    RuntimeCalls calls;
    runTogether({[&] { flows.emplace(flowStarts, gather(parts, &TracePart::flowEnds)); },
                 [&] {
                     calls = RuntimeCalls(gather(parts, &TracePart::runtimeCalls));
                     linkPieces(parts, events);
                 }});
    const ProcessDevices devices = devicesOfProcesses(parts);
    runTogether({[&] { linkTasks(parts, *flows, calls, devices, strings, events); },
                 [&] {
                     gatherHostEvents(parts, events);
                     linkControls(parts, *flows, calls, devices, events);
                 }});
    for (const FlowEnd& end : flows->ends()) {
        if (end.kind != FlowKind::ForwardToBackward)
            continue;
        // Every circle has a flow that does not lead forward in time.
        if (const HostPoint forward = flows->sourceOf(end); forward.time >= end.at.time)
            ++events.brokenLinks;
        else if (forward)
            events.backwardLinks.push_back({end.at, forward});
    }

    QSet<qint64> frameworkProcesses;
    for (const FlowEnd& start : flowStarts)
        if (start.kind == FlowKind::OperatorToTask)
            frameworkProcesses.insert(start.process);
    // An MSTX range is drawn on the device too, later; steps go by the host's.
    const auto processNames = byProcess(gather(parts, &TracePart::processNames));
    linkRanges(parts, *flows, devices, processNames, events, unread);
    std::map<std::int64_t, std::int64_t> unclassified;
    for (const TracePart& part : parts) {
        for (const TracePart::ProcessSlice& slice : part.unclassified) {
            if (frameworkProcesses.contains(slice.process))
                events.operators.push_back({static_cast<const HostSlice&>(slice)});
            else
                ++unclassified[slice.process];
        }
        for (const TracePart::ProcessSlice& slice : part.markers)
            if (processNames.value(slice.process) != "Ascend Hardware")
                events.userMarkers.push_back(static_cast<const HostSlice&>(slice));
    }

    for (const auto& [process, count] : unclassified)
        if (const QString name = processNames.value(process, "pid=" + QString::number(process));
            !derivedLanes.contains(name))
            unread[name.toStdString()] += count;
    followHandovers(flows->handovers(), events);
    gatherTracks(parts, frameworkProcesses, processNames, strings, events);
    return events;
}

} // namespace npulens
