#include "core/import/trace/event_sorter.h"

#include "core/import/tables/kernel_labels.h"
#include "core/import/trace/exported_trace.h"
#include "core/import/trace/mindspore_trace.h"
#include "core/model/core_kind.h"
#include "core/model/graph_calls.h"
#include "core/model/operator_names.h"

#include <utility>

namespace npulens {
namespace {

using namespace tokens;
using FlowKind = TracePart::FlowKind;

/// Kineto's categories, in their new and old spellings.
GpuEvent gpuEventOf(std::string_view category) {
    if (category == "kernel" || category == "Kernel")
        return GpuEvent::Kernel;
    if (category == "gpu_memcpy" || category == "Memcpy")
        return GpuEvent::Copy;
    if (category == "gpu_memset" || category == "Memset")
        return GpuEvent::Fill;
    if (category == "cuda_sync")
        return GpuEvent::Sync;
    if (category.ends_with("_runtime") || category.ends_with("_driver") || category == "Runtime")
        return GpuEvent::Call;
    return category == "gpu_user_annotation" ? GpuEvent::Mirror : GpuEvent::None;
}

/// Slices about the profiler itself, and msprof's spans over the phases of a graph's iteration, are no further work.
bool isSummaryCategory(std::string_view category) {
    static constexpr std::array<std::string_view, 8> categories{
        "Trace",      "overhead",       "Iteration Time", "Iteration Refresh",
        "FP_BP Time", "Data_aug Bound", "Reduce",         exported_trace::derivedCategory};
    return std::ranges::find(categories, category) != categories.end();
}

std::int32_t narrowId(std::int64_t id) {
    return static_cast<std::int32_t>(std::in_range<std::int32_t>(id) ? id : noId);
}

/// Past a few dozen kinds, a note would name no more.
void countUnread(std::string_view prefix, std::string_view kind, TracePart& part) {
    constexpr std::size_t mostKinds = 64;
    ++part.unread[part.unread.size() < mostKinds ? std::string(prefix).append(kind) : "…"];
}

/// cudaLaunchKernelExC, hipModuleLaunchKernel, cuLaunchCooperativeKernel, cudaGraphLaunch and so on.
bool launchesGpuKernel(std::string_view call) {
    const std::size_t at = call.find("Launch");
    return at != std::string_view::npos &&
           (call.find("Kernel", at) != std::string_view::npos || call.substr(0, at).ends_with("Graph"));
}

std::optional<FlowKind> flowKind(std::string_view category, std::string_view name) {
    if (category == "async_npu" || name == "torch_to_npu" || name == "mindspore_to_npu")
        return FlowKind::OperatorToTask;
    if (category == "async_mindspore")
        return FlowKind::Handover;
    if (category == "HostToDevice")
        return FlowKind::LaunchToTask;
    if (category == "fwdbwd" || category == "forward_backward")
        return FlowKind::ForwardToBackward;
    if (category == "MsTx")
        return FlowKind::RangeToStream;
    return std::nullopt;
}

} // namespace

EventSorter::EventSorter(StringPool& strings, StackTree& stacks, const TraceOptions& options)
    : m_intern(strings), m_stacks(stacks), m_stepMarker(options.stepMarker.toStdString()),
      m_withLanes(options.withLanes), m_baseTime(options.baseTime), m_rankLabel(options.rankLabel.toStdString()),
      m_ambiguousThreads(options.ambiguousThreads), m_namesLaunches(options.namesLaunches), m_tracks(strings) {}

Ns EventSorter::timeOf(const RawEvent& event) const {
    const Ns time = microseconds(event.time);
    return isPlausibleInterval(time, 0) ? time + m_baseTime : -1;
}

bool EventSorter::takeRankLabel(RawEvent& event, TracePart& part) const {
    const std::string_view process = plain(event.process);
    if (m_rankLabel.starts_with('[') && !process.starts_with('[') && event.phase.starts_with("\"X"))
        countUnread("pid=", process, part);
    if (!process.starts_with(m_rankLabel))
        return false;
    event.process = process.substr(m_rankLabel.size());
    return true;
}

std::int64_t EventSorter::threadOf(const RawEvent& event) const {
    const std::int64_t thread = identifier(event.thread);
    if (m_ambiguousThreads.empty())
        return thread;
    // CANN draws its part of a thread in a process of its own, whose id has ten more bits.
    const std::int64_t process = identifier(event.process);
    for (const std::int64_t owner : {process, process >> 10})
        if (m_ambiguousThreads.contains({owner, thread}))
            return threadInProcess(owner, thread);
    return thread;
}

void EventSorter::noteHostThread(const RawEvent& event, TracePart& part) {
    if (event.process == m_lastProcess && event.thread == m_lastThread)
        return;
    m_lastProcess = event.process;
    m_lastThread = event.thread;
    part.hostThreads.insert({identifier(event.process), identifier(event.thread)});
}

std::string_view EventSorter::unescaped(std::string_view token) {
    const std::string_view text = plain(token);
    if (text.find('\\') == std::string_view::npos)
        return text;
    std::string_view result;
    const bool valid = m_stringParser.parse(token.data(), token.size(), false).get(result) == simdjson::SUCCESS;
    return valid ? result : text;
}

StackId EventSorter::stackOf(std::string_view token) {
    if (!token.starts_with('"'))
        return StackId::None;
    if (const auto known = m_knownStacks.constFind(bytesOf(token)); known != m_knownStacks.cend())
        return *known;

    std::string_view text = unescaped(token);
    const char separator = text.find('\n') == std::string_view::npos ? ';' : '\n';
    std::vector<StringId> frames;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        std::string_view frame = trimmed(text.substr(0, end));
        if (frame.ends_with(';'))
            frame.remove_suffix(1);
        if (!frame.empty())
            frames.push_back(m_intern(frame));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    const StackId stack = m_stacks.intern(frames);

    constexpr std::size_t cacheBytes = 32 << 20;
    if ((m_stackTextBytes += token.size()) > cacheBytes) {
        m_knownStacks.clear();
        m_stackTexts.clear();
        m_stackTextBytes = token.size();
    }
    m_knownStacks.insert(bytesOf(m_stackTexts.emplace_back(token)), stack);
    return stack;
}

void EventSorter::add(char phase, const RawEvent& event, TracePart& part) {
    if (phase == 'X')
        addSlice(event, part);
    else if (phase == 's' || phase == 'f')
        addFlowEnd(event, phase == 's' ? part.flowStarts : part.flowEnds, part);
    else if (phase == 'M')
        addMetadata(event, part);
    else if (phase == 'C' && !event.megahertz.empty() && plain(event.name).starts_with("AI Core Freq"))
        addFrequency(event, part);
    else if (phase == 'C' && m_withLanes && plain(event.name) == "Device/HBM")
        addDeviceMemory(event, part);
    else if (phase == 'i' && plain(event.name) == "[memory]" && plain(event.deviceType) == "1")
        addAllocation(event, part);
    else if (!event.phase.empty() && phase != 'C' && phase != 'i' && phase != 'I' && phase != 't')
        countUnread("ph=", plain(event.phase), part); // Counters, instants and flows take no time.
    if (m_withLanes && phase != 'X' && phase != '\0')
        addForTimeline(phase, event, part);
}

void EventSorter::addForTimeline(char phase, const RawEvent& event, TracePart& part) {
    const std::string_view name = plain(event.name);
    const std::string_view category = plain(event.category);
    const bool isFlow = phase == 's' || phase == 't' || phase == 'f';
    // The way to a kernel, the clock and the allocations are shown already.
    if (isFlow ? flowKind(category, name) || category == "ac2g" || category == "async_task_queue"
               : name == "[memory]" || name == "AI Core Freq")
        return;
    if (phase == 'M')
        m_tracks.addMetadata(event, part.tracks);
    const Ns time = timeOf(event);
    if (phase == 'M' || time < 0)
        return;
    const bool isAboutProfiler = name.ends_with("PyTorch Profiler") || name == "Record Window End";
    m_tracks.add(phase, event, {time, time}, isAboutProfiler ? TrackEvents::Kind::Summary : TrackEvents::Kind::Own,
                 part.tracks);
}

void EventSorter::addEdge(bool begins, const RawEvent& event, std::string_view object, TracePart& part) {
    const GpuEvent kind = gpuEventOf(plain(event.category));
    // It may find no partner, and then be all that its thread has.
    if (m_withLanes)
        m_tracks.threadOf(event, part.tracks);
    if (const Ns time = timeOf(event); time >= 0)
        part.edges.push_back({identifier(event.process), identifier(event.thread), time, begins,
                              kind == GpuEvent::Kernel || kind == GpuEvent::Copy || !event.taskType.empty(),
                              m_intern(plain(event.name)), std::string(object.substr(1, object.size() - 2))});
    else
        ++part.badEvents;
}

void EventSorter::addMetadata(const RawEvent& event, TracePart& part) {
    const std::string_view name = plain(event.name);
    if (name == "process_name" || name == "process_labels")
        (name == "process_name" ? part.processNames : part.processLabels)
            .push_back({identifier(event.process), QString::fromUtf8(bytesOf(unescaped(event.metadata)))});
    else if (name == "thread_name" && (m_withLanes || plain(event.metadata) == oldCommunicationLane))
        part.threadNames.push_back({identifier(event.process), QString::fromUtf8(bytesOf(unescaped(event.metadata))),
                                    identifier(event.thread)});
}

void EventSorter::addAllocation(const RawEvent& event, TracePart& part) {
    const auto size = [](std::string_view token) {
        const auto bytes = wholeNumber(plain(token));
        return bytes > -(Ns{1} << 50) && bytes < Ns{1} << 50 ? bytes : std::nullopt;
    };
    if (const Ns time = timeOf(event); time >= 0 && size(event.change))
        part.events.allocatorEvents.push_back({{threadOf(event), time},
                                               optionalId(event.device),
                                               identifier(event.address),
                                               *size(event.change),
                                               size(event.allocated).value_or(-1),
                                               size(event.reserved).value_or(-1)});
    else
        ++part.badEvents;
}

void EventSorter::addGpuSlice(const RawEvent& event, GpuEvent kind, const HostSlice& slice, std::string_view name,
                              TracePart& part) {
    part.events.isOfGpu = true;
    const std::int64_t connection = optionalId(event.connection);
    if (kind == GpuEvent::Call) {
        if (connection != noId)
            part.runtimeCalls.push_back({connection, {{slice.thread, slice.start}, launchesGpuKernel(name)}});
        if (m_namesLaunches && launchesGpuKernel(name) && !launchesGraph(name))
            part.events.namedLaunches.push_back(named(slice, unescaped(event.launched)));
        if (const auto mark = graphMarkOf(name, slice.start))
            part.events.graphMarks.push_back(*mark);
        (m_withLanes ? part.events.lanes.cannCalls : part.events.runtimeCalls).push_back(named(slice, name));
        noteHostThread(event, part);
        return;
    }
    // Kineto writes zeros for a kernel whose times it did not get.
    const bool isUntimed = slice.start == m_baseTime && (slice.end == slice.start || m_baseTime > 0);
    if (kind == GpuEvent::Copy || kind == GpuEvent::Fill || (kind == GpuEvent::Kernel && isUntimed)) {
        part.answered.push_back(connection);
        part.events.untimedTasks += static_cast<int>(kind == GpuEvent::Kernel);
    }
    if (kind == GpuEvent::Mirror && m_withLanes && !isUntimed && !isProfilerStep(name))
        part.events.lanes.deviceMarks.push_back({.start = slice.start,
                                                 .duration = slice.end - slice.start,
                                                 .name = m_intern(name),
                                                 .device = optionalId(event.process)});
    if (isUntimed || kind == GpuEvent::Mirror)
        return;
    // Old traces call a thread "stream 7".
    const std::string_view lane = plain(event.thread);
    const std::int64_t stream = optionalId(lane.substr(lane.find(' ') + 1));
    if (kind != GpuEvent::Kernel) {
        TracePart::Control& control = addControl(event, named(slice, name), stream,
                                                 kind == GpuEvent::Copy   ? StreamTaskKind::Copy
                                                 : kind == GpuEvent::Fill ? StreamTaskKind::Fill
                                                                          : StreamTaskKind::EventWait,
                                                 name, part);
        control.task.device = narrowId(optionalId(event.process));
        control.blocksHost = kind == GpuEvent::Sync && name != "Stream Wait Event";
    }
    if (kind == GpuEvent::Kernel || (m_withLanes && kind != GpuEvent::Sync)) {
        const DeviceTask task{.start = slice.start,
                              .duration = slice.end - slice.start,
                              .name = m_intern(name),
                              .core = m_intern(name.starts_with("nccl") ? cores::communication : cores::gpu),
                              .device = optionalId(event.process),
                              .stream = stream};
        (kind == GpuEvent::Kernel ? part.tasks : part.otherTasks)
            .push_back({task, identifier(event.process), slice.thread, connection, false});
    }
}

TracePart::Control& EventSorter::addControl(const RawEvent& event, const HostSlice& slice, std::int64_t stream,
                                            StreamTaskKind kind, std::string_view description, TracePart& part) {
    StreamTask task{slice.start, slice.end, slice.name, kind, noId, narrowId(stream)};
    if (kind == StreamTaskKind::Copy || kind == StreamTaskKind::Fill)
        task.copy = copyFactsOf(description, optionalId(event.bytes));
    task.awaited.stream = narrowId(optionalId(event.awaitedStream));
    part.controls.push_back(
        {task, identifier(event.process), slice.thread, optionalId(event.connection), optionalId(event.awaitedCall)});
    return part.controls.back();
}

void EventSorter::addDeviceMemory(const RawEvent& event, TracePart& part) {
    const Ns time = timeOf(event);
    const auto kilobytes = parseScaled(plain(event.kilobytes), 0);
    if (isPlausibleInterval(time, kilobytes.value_or(-1)))
        part.events.lanes.deviceMemory.push_back({time, *kilobytes * 1024});
}

void EventSorter::addFrequency(const RawEvent& event, TracePart& part) {
    const Ns time = timeOf(event);
    const auto kilohertz = parseScaled(plain(event.megahertz), 3);
    // "AI Core Freq Die 1", where the chip has two.
    const std::string_view name = plain(event.name);
    if (time >= 0 && kilohertz > 0)
        part.frequencies.push_back(
            {{time, static_cast<double>(*kilohertz) / 1000}, optionalId(name.substr(name.rfind(' ') + 1))});
}

void EventSorter::addPiece(const RawEvent& event, TracePart& part) {
    if (!isCopyOrReduction(plain(event.name)) || plain(event.transport) != "SDMA")
        return;
    const Ns start = timeOf(event);
    const Ns duration = microseconds(event.duration);
    if (const std::int64_t bytes = optionalId(event.bytes); isPlausibleInterval(start, duration) && bytes > 0)
        part.pieces.push_back({{0, duration, bytes, plain(event.name) == "Memcpy", plain(event.link) == "ON_CHIP"},
                               identifier(event.process),
                               {identifier(event.thread), start}});
}

void EventSorter::addFlowEnd(const RawEvent& event, std::vector<TracePart::FlowEnd>& ends, TracePart& part) {
    const auto kind = flowKind(plain(event.category), plain(event.name));
    if (!kind)
        return;
    if (const Ns time = timeOf(event); isPlausibleInterval(time, 0) && !event.id.empty())
        ends.push_back({static_cast<std::uint64_t>(identifier(event.id)),
                        identifier(event.process),
                        {threadOf(event), time},
                        *kind});
    else
        ++part.badEvents;
}

void EventSorter::addSlice(const RawEvent& event, TracePart& part) {
    if (event.isCommunicationPiece && !m_withLanes) {
        addPiece(event, part);
        return;
    }
    const Ns start = timeOf(event);
    const Ns duration = microseconds(event.duration);
    if (!isPlausibleInterval(start, duration)) {
        ++part.badEvents;
        return;
    }
    const std::string_view name = unescaped(event.name);
    HostSlice slice{start, start + duration, threadOf(event)};
    if (event.isCommunicationPiece) {
        part.planeTasks.push_back({named(slice, name), identifier(event.process)});
        return;
    }
    if (event.taskType.empty() ? event.isOnStream && !event.isCommunication : plain(event.taskType) == "MsTx") {
        part.streamRanges.push_back({slice, identifier(event.process)});
        return;
    }
    if (!event.taskType.empty()) {
        const bool isKernel =
            isKernelTask(name, plain(event.taskType)) || plain(event.category) == exported_trace::kernelCategory;
        if (const std::int64_t connection = isKernel ? noId : optionalId(event.connection); connection != noId)
            part.answered.push_back(connection);
        if (isKernel || m_withLanes)
            addTask(event, slice, name, false, isKernel ? part.tasks : part.otherTasks);
        if (const auto kind = isKernel ? std::nullopt : streamTaskKindOf(name))
            addControl(event, named(slice, name), optionalId(event.thread), *kind, plain(event.direction), part);
        return;
    }
    const std::string_view category = plain(event.category);
    if (const GpuEvent kind = gpuEventOf(category); kind != GpuEvent::None) {
        addGpuSlice(event, kind, slice, name, part);
        return;
    }
    if (category == "Iteration Time") {
        part.events.iterations.push_back({slice.start, slice.end, stepOfName(name.substr(name.rfind(' ') + 1))});
        return;
    }
    if (!m_stepMarker.empty() && matchesStepMarker(name, m_stepMarker))
        part.markers.push_back({named(slice, name), identifier(event.process)});

    // Other programs have an argument "level" too.
    if (event.isRuntimeCall && (category.empty() || name.find('@') != std::string_view::npos)) {
        if (m_namesLaunches && name == "Node@launch")
            part.events.namedLaunches.push_back(named(slice, plain(event.launched)));
        if (const auto mark = name.starts_with("AscendCL@aclmdl") ? graphMarkOf(name, start) : std::nullopt)
            part.events.graphMarks.push_back(*mark);
        if (m_withLanes)
            part.events.lanes.cannCalls.push_back(named(slice, name));
        else if (name.starts_with("AscendCL@") || name == "Node@launch")
            part.events.runtimeCalls.push_back(named(slice, name.substr(name.find('@') + 1)));
        if (const std::int64_t connection = optionalId(event.connection); connection != noId)
            part.runtimeCalls.push_back({connection, {{slice.thread, slice.start}, name == "Node@launch"}});
    } else if (category == "enqueue" || category == "dequeue") {
        (category == "enqueue" ? part.events.enqueues : part.events.dequeues)
            .push_back({m_withLanes ? named(slice, name) : slice, optionalId(event.correlation)});
        noteHostThread(event, part);
    } else if (event.isMark || category == "mstx") {
        const HostSlice mark = named(slice, name);
        part.marks.push_back({{mark, identifier(event.process)}, m_intern(unescaped(event.domain))});
    } else if (category.empty() && (event.isCommunication || name.starts_with("hcom_"))) {
        addTask(event, slice, name, true, part.tasks);
    } else {
        slice.name = m_intern(name);
        addNamedSlice(event, slice, category, isProfilerStep(name), part);
    }
}

StringId EventSorter::inputsOf(const RawEvent& event) {
    if (!event.inputSizes.starts_with('['))
        return StringId::None;
    m_inputs.assign(1, '[').append(wholeList(event.inputSizes)).append(",").append(wholeList(event.inputTypes));
    // Most operators have arguments that say nothing of their work, and that differ with every call.
    const bool needsValues = std::ranges::any_of(std::array{"conv", "att", "mha"}, [&event](const char* word) {
        return event.name.find(word) != std::string_view::npos;
    });
    return m_intern(m_inputs.append(",").append(needsValues ? wholeList(event.inputValues) : "[]").append("]"));
}

HostSlice EventSorter::named(HostSlice slice, std::string_view name) {
    slice.name = m_intern(name);
    return slice;
}

void EventSorter::addNamedSlice(const RawEvent& event, const HostSlice& slice, std::string_view category, bool isStep,
                                TracePart& part) {
    if (!category.empty() && category != "GC" && category != "Trace" &&
        !category.starts_with(exported_trace::laneCategory))
        noteHostThread(event, part);
    if (isStep)
        part.events.profilerSteps.push_back(slice);
    else if (category == "GC")
        part.events.collections.push_back(slice);
    else if (category == "python_function")
        part.events.functions.push_back(slice);
    else if (category == "cpu_op" || category == "user_annotation" || category == "Operator" ||
             !event.callStack.empty())
        part.events.operators.push_back({slice, stackOf(event.callStack), optionalId(event.sequence),
                                         optionalId(event.forwardThread), category == "user_annotation",
                                         inputsOf(event)});
    else
        addOtherSlice(event, slice, category, part);
}

void EventSorter::addOtherSlice(const RawEvent& event, const HostSlice& slice, std::string_view category,
                                TracePart& part) {
    using enum TrackEvents::Kind;
    const TrackEvents::Kind kind = category.empty() ? Unclassified : isSummaryCategory(category) ? Summary : Own;
    if (kind == Unclassified)
        part.unclassified.push_back({slice, identifier(event.process)});
    else if (kind == Own && category != exported_trace::laneCategory)
        countUnread("cat=", category, part);
    if (m_withLanes)
        m_tracks.addSpan(event, {slice.start, slice.end}, kind, part.tracks);
}

void EventSorter::addTask(const RawEvent& event, const HostSlice& slice, std::string_view name, bool isCommunication,
                          std::vector<TracePart::Task>& tasks) {
    const DeviceTask task{.start = slice.start,
                          .duration = slice.end - slice.start,
                          .name = m_intern(name),
                          .core = m_intern(isCommunication ? cores::communication : plain(event.taskType)),
                          .stream = isCommunication ? noId : optionalId(event.thread),
                          .graph = optionalId(event.model)};
    tasks.push_back({task, identifier(event.process), slice.thread, optionalId(event.connection), isCommunication});
}

} // namespace npulens
