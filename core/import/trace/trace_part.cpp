#include "core/import/trace/trace_part.h"

#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/model/core_kind.h"

#include <QSet>

#include <algorithm>
#include <map>
#include <tuple>

namespace npulens {
namespace {

using FlowEnd = TracePart::FlowEnd;
using FlowKind = TracePart::FlowKind;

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
        std::array<std::vector<IdMap<HostPoint>::Entry>, 3> sources;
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
    const FlowEnd* endAt(FlowKind kind, const TracePart::Task& task) const {
        const auto place = placeOf({0, task.process, {task.thread, task.task.start}, kind});
        const auto end = std::ranges::lower_bound(m_ends, place, {}, placeOf);
        return end != m_ends.end() && placeOf(*end) == place ? &*end : nullptr;
    }

    HostPoint sourceOf(FlowKind kind, const TracePart::Task& task) const {
        const FlowEnd* end = endAt(kind, task);
        return end != nullptr ? sourceOf(*end) : HostPoint();
    }

    const std::vector<FlowEnd>& ends() const { return m_ends; }

private:
    std::span<const IdMap<HostPoint>::Entry> startsOf(const FlowEnd& end) const {
        return m_sources[static_cast<std::size_t>(end.kind)].all(static_cast<std::int64_t>(end.id));
    }

    static std::tuple<Ns, FlowKind, std::int64_t, std::int64_t> placeOf(const FlowEnd& end) {
        return {end.at.time, end.kind, end.process, end.at.thread};
    }

    std::array<IdMap<HostPoint>, 3> m_sources;
    std::vector<FlowEnd> m_ends;
};

QHash<qint64, QString> byProcess(const std::vector<TracePart::ProcessText>& texts) {
    QHash<qint64, QString> result;
    for (const TracePart::ProcessText& each : texts)
        result.insert(each.process, each.text);
    return result;
}

using RuntimeCalls = IdMap<TracePart::RuntimeCall>;

/// Of the calls of a connection, the one that launches, or else the first.
HostPoint launchCall(const RuntimeCalls& calls, std::int64_t connection) {
    HostPoint found;
    for (const auto& [id, call] : calls.all(connection))
        if (call.launchesKernel || !found)
            found = call.at;
    return found;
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

void linkTasks(std::vector<TracePart>& parts, const Flows& flows, const RuntimeCalls& calls, StringPool& strings,
               LaunchEvents& events) {
    const auto tasks = gather(parts, &TracePart::tasks);

    std::vector<std::int64_t> answered = gather(parts, &TracePart::answered);
    for (const TracePart::Task& raw : tasks)
        answered.push_back(raw.connection);
    // Old traces give their tasks no connection.
    if (std::ranges::count(answered, noId) * 2 <= std::ssize(answered))
        events.unansweredLaunches = unansweredLaunches(calls, std::move(answered));

    QHash<qint64, std::int64_t> devices;
    for (const auto& [process, label, thread] : gather(parts, &TracePart::processLabels)) {
        bool isNumber = false;
        if (const int device = label.mid(3).toInt(&isNumber); isNumber && label.startsWith("NPU"))
            devices.insert(process, device);
    }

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
        task.launchAt = launchCall(calls, raw.connection);
        if (!task.launchAt)
            task.launchAt = flows.sourceOf(FlowKind::LaunchToTask, raw);
    }
    for (const TracePart::Task& raw : gather(parts, &TracePart::otherTasks)) {
        DeviceTask& task = events.lanes.otherTasks.emplace_back(raw.task);
        task.device = devices.value(raw.process, task.device);
        task.operatorAt = flows.sourceOf(FlowKind::OperatorToTask, raw);
        // On a GPU, only the connection leads from a copy to the host.
        if (events.isOfGpu)
            task.launchAt = launchCall(calls, raw.connection);
    }
}

/// The lists that need no linking.
void gatherHostEvents(std::vector<TracePart>& parts, LaunchEvents& events) {
    events.operators = gatherEvents(parts, &LaunchEvents::operators);
    events.functions = gatherEvents(parts, &LaunchEvents::functions);
    events.enqueues = gatherEvents(parts, &LaunchEvents::enqueues);
    events.dequeues = gatherEvents(parts, &LaunchEvents::dequeues);
    events.profilerSteps = gatherEvents(parts, &LaunchEvents::profilerSteps);

    events.runtimeCalls = gatherEvents(parts, &LaunchEvents::runtimeCalls);
    events.collections = gatherEvents(parts, &LaunchEvents::collections);
    events.graphMarks = gatherEvents(parts, &LaunchEvents::graphMarks);
    events.frequencies = gatherEvents(parts, &LaunchEvents::frequencies);
    events.lanes.cannCalls = gather(
        parts, [](TracePart & part) -> auto& { return part.events.lanes.cannCalls; });
    events.lanes.deviceMemory = gather(
        parts, [](TracePart & part) -> auto& { return part.events.lanes.deviceMemory; });
    events.allocatorEvents = gatherEvents(parts, &LaunchEvents::allocatorEvents);
}

} // namespace

LaunchEvents linkTraceParts(std::vector<TracePart> parts, StringPool& strings) {
    LaunchEvents events;
    events.isOfGpu = std::ranges::any_of(parts, [](const TracePart& part) { return part.events.isOfGpu; });
    for (const TracePart& part : parts)
        events.untimedTasks += part.events.untimedTasks;
    const auto flowStarts = gather(parts, &TracePart::flowStarts);
    std::optional<Flows> flows;
    RuntimeCalls calls;
    runTogether({[&] { flows.emplace(flowStarts, gather(parts, &TracePart::flowEnds)); },
                 [&] {
                     calls = RuntimeCalls(gather(parts, &TracePart::runtimeCalls));
                     linkPieces(parts, events);
                 }});
    runTogether({[&] { linkTasks(parts, *flows, calls, strings, events); }, [&] { gatherHostEvents(parts, events); }});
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
    for (const TracePart& part : parts) {
        for (const TracePart::ProcessSlice& slice : part.unclassified)
            if (frameworkProcesses.contains(slice.process))
                events.operators.push_back({static_cast<const HostSlice&>(slice)});
        for (const auto& [from, to] :
             {std::pair(&part.markers, &events.userMarkers), {&part.marks, &events.lanes.marks}})
            for (const TracePart::ProcessSlice& slice : *from)
                if (processNames.value(slice.process) != "Ascend Hardware")
                    to->push_back(static_cast<const HostSlice&>(slice));
    }
    return events;
}

} // namespace npulens
