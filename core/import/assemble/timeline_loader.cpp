#include "core/import/assemble/timeline_loader.h"

#include "core/base/decimal.h"
#include "core/base/parallel.h"
#include "core/import/assemble/launch_join.h"
#include "core/import/assemble/step_marks.h"
#include "core/import/assemble/stray_times.h"
#include "core/import/assemble/task_match.h"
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
    for (const QString& file : rank.eventFiles)
        progress.expect(QFileInfo(file).size());
    LaunchEvents events;
    withPlainFiles(rank.eventFiles, context, [&](const QStringList& paths) {
        const bool hasConnections = rank.kernels.connection.count(noId) < rank.kernels.size();
        events = readerOf(rank.eventKind)
                     .launches.read({paths, options, context, info, hasConnections ? &rank.kernels : nullptr});
    });
    dropStrayEvents(events, false, rank.eventFiles.first(), context);
    return events;
}

class TimelineBuilder {
public:
    TimelineBuilder(const Profile& profile, const Rank& rank)
        : m_profile(profile), m_rank(rank), m_kernels(rank.kernels), m_hasSeveralDevices(rank.devices().size() > 1),
          m_streams(rank.kernels.stream) {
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
        for (const auto& [key, slices] : m_slices)
            lanes.push_back({key});
        std::ranges::sort(lanes, {}, [](const Lane& lane) {
            const LaneKey& key = lane.key;
            return std::tuple(key.kind == LaneKind::Plane ? LaneKind::Group : key.kind, key.id, key.plane, key.device);
        });
        parallelFor(lanes.size(), [&](std::size_t index, std::size_t) {
            if (const auto slices = m_slices.find(lanes[index].key); slices != m_slices.end())
                lanes[index].layOut(std::move(slices->second));
        });
        index();
        return std::move(m_timeline);
    }

private:
    std::int64_t shownDevice(std::int64_t device) const { return m_hasSeveralDevices ? device : noId; }

    /// 586 for "hcom_allReduce__586_0_1".
    std::int64_t groupOf(StringId operatorName) const {
        const std::string_view name = m_profile.strings->view(operatorName);
        const std::size_t digits = name.find("__");
        return digits == std::string_view::npos
                   ? noId
                   : idOrNone(parseInteger(name.substr(digits + 2, name.find('_', digits + 2) - digits - 2)));
    }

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
            const bool isOverlap = lane.key.kind >= LaneKind::Compute && lane.key.kind <= LaneKind::Idle;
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
        // Counters are sampled long before and after the work.
        for (const Lane& lane : extent ? std::span<Lane>() : std::span(m_timeline.lanes))
            extend({lane.levels.samples().front().time, lane.levels.samples().back().time});
        m_timeline.extent = extent.value_or(TimeRange());
    }

    const Profile& m_profile;
    const Rank& m_rank;
    const KernelTable& m_kernels;
    bool m_hasSeveralDevices;
    QList<std::int32_t> m_streams; ///< Level0 tables leave them to the trace.
    Ns m_shift = 0;                ///< Takes the trace's clock to the table's.
    std::map<LaneKey, std::vector<Slice>> m_slices;
    RankTimeline m_timeline;
};

} // namespace

RankTimeline loadTimeline(const Profile& profile, const Rank& rank, Progress& progress) {
    TimelineBuilder builder(profile, rank);
    try {
        if (!rank.eventFiles.isEmpty())
            builder.addEvents(readEvents(profile, rank, progress));
    } catch (const Error& error) {
        builder.noteProblem(error.diagnostic());
    }
    return builder.finish();
}

} // namespace npulens
