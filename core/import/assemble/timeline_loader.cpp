#include "core/import/assemble/timeline_loader.h"

#include "core/base/parallel.h"
#include "core/import/assemble/counter_lanes.h"
#include "core/import/assemble/launch_join.h"
#include "core/import/assemble/step_marks.h"
#include "core/import/assemble/stray_times.h"
#include "core/import/assemble/task_match.h"
#include "core/import/digest/raw_files.h"
#include "core/import/discover/unpack.h"
#include "core/import/readers.h"
#include "core/model/device_use.h"
#include "core/model/operator_names.h"

#include <QFileInfo>

namespace npulens {
namespace {

LaunchEvents readEvents(const Profile& profile, const Rank& rank, Progress& progress) {
    // The first reading has reported them.
    Diagnostics known;
    const ReadContext context{*profile.strings, *profile.stacks, progress, known};
    const LoadOptions options{.trace = {.withLanes = true}, .withAllColumns = false};
    CaptureInfo info = rank.info;
    const QStringList files = reachableEventFiles(rank);
    for (const QString& file : files)
        progress.expect(QFileInfo(file).size());
    LaunchEvents events;
    withPlainFiles(files, context, [&](const QStringList& paths) {
        const bool hasConnections = rank.kernels.connection.count(noId) < rank.kernels.size();
        events = readerOf(rank.eventKind)
                     .launches.read({paths, options, context, info, hasConnections ? &rank.kernels : nullptr});
    });
    dropStrayEvents(events, false, rank.eventFiles.first(), context);
    return events;
}

class TimelineBuilder {
public:
    TimelineBuilder(const Profile& profile, const Rank& rank, SlicesOfLanes more)
        : m_profile(profile), m_rank(rank), m_kernels(rank.kernels), m_hasSeveralDevices(rank.devices().size() > 1),
          m_streams(rank.kernels.stream), m_slices(std::move(more)) {
        m_timeline.launches.resize(m_kernels.size());
        m_timeline.kernels.resize(m_kernels.size());
    }

    void addEvents(LaunchEvents events) {
        const TaskMatch match = matchTasks(m_kernels, events.tasks);
        if (match.matched == 0 && !events.tasks.empty() && m_kernels.size() > 0) {
            m_timeline.problem = {.file = m_rank.eventFiles.first(),
                                  .cause = Text::tr("The trace does not hold these kernels, so it is left out.")};
            return;
        }
        m_shift = -match.clockOffset;
        LaunchJoin join(events, *m_profile.strings, *m_profile.stacks);
        addOperators(join, match, events.lanes.otherTasks);
        addHost(LaneKind::Python, join.functions().slices());
        addHost(LaneKind::Queue, join.dequeues().slices());
        addHost(LaneKind::Queue, events.enqueues);
        addHost(LaneKind::Collections, events.collections);
        addHost(LaneKind::Cann, events.lanes.cannCalls);
        for (const RecordedRange& range : events.ranges)
            events.lanes.marks.push_back({range.start, range.end, range.threadId, range.name});
        addHost(LaneKind::Markers, events.lanes.marks);
        if (!m_rank.activity)
            addSteps({LaneKind::HostSteps}, hostWindows(events.profilerSteps, *m_profile.strings), m_shift);
        addOtherTasks(events.lanes);
        addCopies(events.streamTasks);
        addDeviceMarkers(events);
        addTracks(events.lanes);
        m_counters = std::move(events.lanes.counters);

        std::vector<Levels::Sample> samples;
        for (const FrequencySample& sample : events.frequencies)
            samples.push_back({sample.time + m_shift, std::llround(sample.megahertz)});
        addCounter({LaneKind::Frequency}, Levels(std::exchange(samples, {})));
        for (const DeviceMemorySample& sample : events.lanes.deviceMemory)
            samples.push_back({sample.time + m_shift, sample.bytes});
        addCounter({LaneKind::DeviceMemory}, Levels(std::move(samples)));
    }

    void noteProblem(const Diagnostic& problem) { m_timeline.problem = problem; }

    RankTimeline finish() {
        if (m_rank.activity)
            addSteps({LaneKind::HostSteps}, m_rank.activity->steps, 0);
        if (m_rank.startTimesUsable)
            addKernels();
        if (const ComponentMemory* total = m_rank.memory ? m_rank.memory->total() : nullptr) {
            addCounter({LaneKind::AllocatedMemory}, total->allocated);
            addCounter({LaneKind::ReservedMemory}, total->reserved);
        }
        std::vector<Lane>& lanes = m_timeline.lanes;
        addModuleMemory();
        std::ranges::move(counterLanes(m_counters, m_shift, *m_profile.strings), std::back_inserter(lanes));
        for (const auto& [key, slices] : m_slices)
            if (!slices.empty())
                lanes.push_back({.key = key, .copies = std::move(m_copies[key])});
        std::ranges::sort(lanes, {}, [this](const Lane& lane) {
            const LaneKey& key = lane.key;
            return std::tuple(key.kind == LaneKind::Plane ? LaneKind::Group
                              : isTrack(key.kind)         ? LaneKind::Track
                                                          : key.kind,
                              key.id, key.plane, key.device, m_profile.strings->view(key.name));
        });
        parallelFor(lanes.size(), [&](std::size_t index, std::size_t) {
            if (const auto slices = m_slices.find(lanes[index].key); slices != m_slices.end())
                lanes[index].layOut(std::move(slices->second));
        });
        index();
        bindFlows();
        return std::move(m_timeline);
    }

private:
    std::int64_t shownDevice(std::int64_t device) const { return m_hasSeveralDevices ? device : noId; }

    std::int64_t groupOf(StringId operatorName) const { return groupNumberOf(m_profile.strings->view(operatorName)); }

    template <typename Slices>
    void addHost(LaneKind kind, const Slices& slices) {
        for (const HostSlice& slice : slices)
            m_slices[{kind, noId, slice.thread}].push_back({slice.start + m_shift, slice.end + m_shift, slice.name});
    }

    void addOperators(const LaunchJoin& join, const TaskMatch& match, const std::vector<DeviceTask>& otherTasks) {
        for (const HostOperator& op : join.operators().slices()) {
            m_slices[{LaneKind::Operators, noId, op.thread}].push_back(
                {op.start + m_shift, op.end + m_shift, op.name,
                 static_cast<std::uint32_t>(m_timeline.operators.size())});
            m_timeline.operators.push_back({op.stack});
        }
        const auto credit = [&](const DeviceTask& task, Ns duration) {
            if (const HostOperator* op = join.operatorOf(task))
                m_timeline.operators[join.operators().indexOf(op)].launched += duration;
        };
        for (qsizetype row = 0; row < m_kernels.size(); ++row) {
            const DeviceTask* task = match.taskOfKernel[row];
            if (task == nullptr)
                continue;
            credit(*task, isCounted(m_kernels.role[row]) ? m_kernels.duration[row] : 0);
            LaunchPath& path = m_timeline.launches[row] = join.pathOf(*task);
            for (HostPoint* point : {&path.operatorAt, &path.enqueueAt, &path.dequeueAt, &path.launchAt})
                point->time += *point ? m_shift : 0;
            if (m_streams.at(row) == noId)
                m_streams[row] = static_cast<std::int32_t>(task->stream);
        }
        for (const DeviceTask& task : otherTasks)
            if (m_rank.info.isGpu || m_profile.strings->view(task.name).starts_with("MEMCPY"))
                credit(task, task.duration);
    }

    void addOtherTasks(const LaneEvents& events) {
        for (const DeviceTask& task : events.otherTasks) {
            const Ns start = task.start + m_shift;
            // The kernel table may list a type of task that the trace does not take for a kernel.
            const auto row = std::ranges::lower_bound(m_kernels.start, start) - m_kernels.start.begin();
            if (row == m_kernels.size() || m_kernels.start[row] != start || m_kernels.name[row] != task.name)
                m_slices[{LaneKind::Stream, shownDevice(task.device), task.stream}].push_back(
                    {start, start + task.duration, task.name});
        }
        for (const PlaneTask& task : events.planeTasks)
            m_slices[{LaneKind::Plane, noId, groupOf(task.operatorName), task.plane}].push_back(
                {task.start + m_shift, task.end + m_shift, task.name});
    }

    void addCopies(const std::vector<RecordedTask>& tasks) {
        for (const RecordedTask& task : tasks)
            if (task.copy.bytes > 0 || task.copy.direction != CopyDirection::Unknown)
                m_copies[{LaneKind::Stream, shownDevice(task.device), task.stream}].emplace_back(task.start + m_shift,
                                                                                                 task.copy);
        for (auto& [key, copies] : m_copies)
            std::ranges::stable_sort(copies, {}, &std::pair<Ns, CopyFacts>::first);
    }

    void addDeviceMarkers(const LaunchEvents& events) {
        for (const RecordedRange& range : events.ranges) {
            const StringId domain = m_profile.strings->view(range.domain) == "default" ? StringId::None : range.domain;
            if (range.deviceStart >= 0)
                m_slices[{.kind = LaneKind::DeviceMarkers, .device = shownDevice(range.device), .name = domain}]
                    .push_back({range.deviceStart + m_shift, range.deviceEnd + m_shift, range.name});
        }
        for (const DeviceTask& mark : events.lanes.deviceMarks)
            m_slices[{LaneKind::DeviceMarkers, shownDevice(mark.device)}].push_back(
                {mark.start + m_shift, mark.start + mark.duration + m_shift, mark.name});
    }

    void addTracks(LaneEvents& events) {
        std::int64_t number = 0;
        for (RecordedTrack& track : events.tracks) {
            for (Slice& slice : track.slices)
                slice = {slice.start + m_shift, slice.end + m_shift, slice.name, slice.link};
            m_slices[{track.isAsync ? LaneKind::AsyncTrack : LaneKind::Track, noId, number++, noId, track.family,
                      track.name}] = std::move(track.slices);
        }
        m_flows = std::move(events.flows);
    }

    /// The text export has it in a table of its own.
    void addModuleMemory() {
        if (!m_rank.memory)
            return;
        StringPool& strings = *m_profile.strings;
        for (const ComponentMemory& each : m_rank.memory->modules) {
            const QString device = m_hasSeveralDevices ? " (NPU " + QString::number(each.device) + ')' : QString();
            RecordedCounter counter{strings.intern(("NPU MODULE MEM" + device).toStdString()),
                                    strings.intern(each.name.toStdString()),
                                    strings.intern("B"),
                                    {}};
            for (const Levels::Sample& sample : each.reserved.samples())
                counter.samples.emplace_back(sample.time - m_shift, static_cast<double>(sample.value));
            m_counters.push_back(std::move(counter));
        }
    }

    std::optional<SlicePlace> nextToBegin(std::uint32_t lane, Ns time) const {
        std::optional<SlicePlace> first;
        const std::vector<SliceRow>& rows = m_timeline.lanes[lane].rows;
        for (std::uint32_t row = 0; row < rows.size(); ++row)
            if (const auto next = std::ranges::lower_bound(rows[row], time, {}, &Slice::start);
                next != rows[row].end() && (!first || next->start < m_timeline.at(*first).start))
                first = {lane, row, static_cast<std::uint32_t>(next - rows[row].begin())};
        return first;
    }

    void bindFlows() {
        std::map<std::size_t, std::uint32_t> lanes;
        for (std::uint32_t lane = 0; lane < m_timeline.lanes.size(); ++lane)
            if (const LaneKey& key = m_timeline.lanes[lane].key; key.kind == LaneKind::Track)
                lanes[static_cast<std::size_t>(key.id)] = lane;
        for (const RecordedFlow& flow : m_flows) {
            if (!lanes.contains(flow.from) || !lanes.contains(flow.to))
                continue;
            const auto from = m_timeline.innermost(lanes[flow.from], flow.start + m_shift);
            const auto to = flow.leadsToNext ? nextToBegin(lanes[flow.to], flow.end + m_shift)
                                             : m_timeline.innermost(lanes[flow.to], flow.end + m_shift);
            if (from && to && from != to)
                m_timeline.flows.emplace_back(*from, *to);
        }
        std::ranges::sort(m_timeline.flows);
    }

    void addSteps(const LaneKey& key, const std::vector<StepWindow>& windows, Ns shift) {
        for (const StepWindow& window : windows)
            m_slices[key].push_back(
                {window.start + shift, window.end + shift, StringId::None, static_cast<std::uint32_t>(window.step)});
    }

    void addKernels() {
        for (std::uint32_t row = 0; row < m_kernels.size(); ++row) {
            const bool isCollective = m_kernels.recordedRole[row] == KernelRole::Communication;
            m_slices[{isCollective ? LaneKind::Group : LaneKind::Stream, shownDevice(m_kernels.device[row]),
                      isCollective ? groupOf(m_kernels.name[row]) : m_streams.at(row)}]
                .push_back({m_kernels.start[row], m_kernels.end(row), m_kernels.name[row], row});
        }
        for (const auto& [id, use] : deviceUse(m_kernels)) {
            const std::int64_t device = shownDevice(id);
            const auto add = [&](LaneKind kind, const std::vector<TimeRange>& stretches) {
                for (const TimeRange stretch : stretches)
                    m_slices[{kind, device}].push_back({stretch.start, stretch.end});
            };
            add(LaneKind::Compute, use.compute.stretches(use.span, true));
            for (const TimeRange busy : use.busy.stretches(use.span, true))
                add(LaneKind::ExposedCommunication, use.compute.stretches(busy, false));
            add(LaneKind::Idle, use.busy.stretches(use.span, false));
            if (use.steps.front().step != noId)
                addSteps({LaneKind::DeviceSteps, device}, use.steps, 0);
        }
    }

    void addCounter(const LaneKey& key, Levels levels) {
        if (!levels.isEmpty())
            m_timeline.lanes.push_back({.key = key, .levels = std::move(levels)});
    }

    void index() {
        std::optional<TimeRange> extent;
        const auto extend = [&extent](TimeRange more) { extent = more.united(extent.value_or(more)); };
        for (std::uint32_t number = 0; number < m_timeline.lanes.size(); ++number) {
            Lane& lane = m_timeline.lanes[number];
            const bool isOverlap = isDeviceUse(lane.key.kind);
            lane.extremes = lane.levels.within(std::numeric_limits<Ns>::min(), std::numeric_limits<Ns>::max())
                                .value_or(Levels::Extremes());
            for (std::uint32_t row = 0; row < lane.rows.size(); ++row) {
                const SliceRow& slices = lane.rows[row];
                extend({slices.front().start, slices.back().end});
                for (std::uint32_t at = 0; (isOverlap || lane.holdsKernels()) && at < slices.size(); ++at) {
                    if (isOverlap)
                        lane.covered.add(slices[at].start, slices[at].end);
                    else if (slices[at].link != noLink)
                        m_timeline.kernels[slices[at].link] = {number, row, at};
                }
            }
        }
        // A profiler samples its counters long before and after the work.
        if (!extent || (m_rank.info.isForeignTrace && m_kernels.size() == 0))
            for (const Lane& lane : m_timeline.lanes)
                if (!lane.levels.isEmpty())
                    extend({lane.levels.samples().front().time, lane.levels.samples().back().time});
        m_timeline.extent = extent.value_or(TimeRange());
    }

    const Profile& m_profile;
    const Rank& m_rank;
    const KernelTable& m_kernels;
    bool m_hasSeveralDevices;
    QList<std::int32_t> m_streams; ///< Level0 tables leave them to the trace.
    Ns m_shift = 0;                ///< Takes the trace's clock to the table's.
    SlicesOfLanes m_slices;
    std::map<LaneKey, std::vector<std::pair<Ns, CopyFacts>>> m_copies;
    std::vector<RecordedCounter> m_counters; ///< On the trace's clock, like the next.
    std::vector<RecordedFlow> m_flows;
    RankTimeline m_timeline;
};

} // namespace

RankTimeline loadTimeline(const Profile& profile, const Rank& rank, Progress& progress, SlicesOfLanes more) {
    TimelineBuilder builder(profile, rank, std::move(more));
    try {
        if (!rank.eventFiles.isEmpty())
            builder.addEvents(readEvents(profile, rank, progress));
    } catch (const Error& error) {
        builder.noteProblem(error.diagnostic());
    }
    return builder.finish();
}

} // namespace npulens
