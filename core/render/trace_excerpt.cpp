#include "core/render/trace_excerpt.h"

#include "core/import/trace/exported_trace.h"
#include "core/render/trace_file.h"

#include <QJsonDocument>
#include <algorithm>

namespace npulens {
namespace {

/// Writes one rank in the words of the profiler that recorded it, so that its kernels are read back as kernels.
class RankExcerpt {
public:
    RankExcerpt(const Dataset& data, ShownRank shown, std::size_t place, TimeRange range, const RenderOptions& options,
                TraceFileWriter& file)
        : m_data(data), m_shown(std::move(shown)), m_rank(data.profile().ranks[m_shown.index]),
          m_timeline(*m_shown.timeline), m_range(range.shifted(-m_shown.shift)), m_options(options), m_file(file),
          m_firstProcess(exported_trace::processPrefix(place) * exported_trace::processesOfRank),
          m_devices(m_rank.devices()) {}

    void write() {
        for (const Lane& lane : m_timeline.lanes)
            m_takenThreads.insert(lane.key.id);
        for (std::uint32_t lane = 0; lane < m_timeline.lanes.size(); ++lane)
            collect(lane);
        for (Thread& thread : m_threads)
            writeThread(thread);
        for (const ExcerptFlow& flow : m_flows)
            if (m_places.contains(flow.from) && m_places.contains(flow.to))
                m_file.flow(flow.category, m_places[flow.from], flow.start + m_shown.shift, m_places[flow.to],
                            m_timeline.at(flow.to).start + m_shown.shift);
        for (const Lane& lane : m_timeline.lanes)
            if (!lane.levels.isEmpty())
                writeCounter(lane);
    }

    /// A thread of its own, for what belongs to no lane.
    TracePlace threadFor(const Text& title) {
        const TracePlace place{hostProcess(), freeThread()};
        m_file.nameThread(place, words(title));
        return place;
    }

private:
    struct Thread {
        TracePlace place;
        QString name;
        std::vector<SlicePlace> slices;
    };

    struct ExcerptFlow {
        const char* category;
        SlicePlace from;
        Ns start;
        SlicePlace to;
    };

    /// Below this, a process has the number of its device, which is where a GPU's trace keeps that.
    static constexpr std::int64_t hostNumber = 100;

    QString words(const Text& text) const { return m_options.mask(text.in(m_options.language)); }
    Text rankTitle() const { return Text::tr("Rank %1").arg(m_rank.id); }

    std::int64_t process(std::int64_t number, const Text& title, const QString& label = {}) {
        if (m_namedProcesses.insert(number).second)
            m_file.nameProcess(m_firstProcess + number, words(Text::list({rankTitle(), title})), label);
        return m_firstProcess + number;
    }

    std::int64_t hostProcess() { return process(hostNumber, Text::literal("CPU")); }

    std::int64_t processOf(const LaneKey& key) {
        if (isOnHost(key.kind))
            return hostProcess();
        if (key.family != StringId::None) {
            const std::int64_t next =
                std::min(hostNumber + 1 + std::ssize(m_families), exported_trace::processesOfRank - 1);
            return process(m_families.try_emplace(key.family, next).first->second,
                           Text::literal(m_data.text(key.family)));
        }
        const std::int64_t device = key.device != noId || m_devices.empty() ? key.device : *m_devices.begin();
        const QString chip = m_rank.info.isGpu ? "GPU" : "NPU";
        const QString name = device != noId ? chip + ' ' + QString::number(device) : chip;
        return process(std::clamp<std::int64_t>(device, 0, hostNumber - 1), Text::literal(name), name);
    }

    std::int64_t freeThread() {
        while (m_takenThreads.contains(++m_lastThread)) {
        }
        return m_lastThread;
    }

    /// Threads and streams keep their ids. The lanes of a host's thread share one, but for Python's: a range of the
    /// user's begins inside one function and ends inside another.
    Thread& threadOf(std::uint32_t number, const Slice& slice) {
        const Lane& lane = m_timeline.lanes[number];
        const bool isOfHostThread =
            isOnHost(lane.key.kind) && lane.key.kind != LaneKind::HostSteps && lane.key.kind != LaneKind::Python;
        std::int64_t id = isOfHostThread || lane.key.kind == LaneKind::Stream ? lane.key.id : noId;
        if (lane.key.kind == LaneKind::Group && m_rank.info.isGpu)
            id = m_rank.kernels.stream[slice.link];
        const std::int64_t process = processOf(lane.key);
        const auto [entry, isNew] =
            m_threadNumbers.try_emplace({process, id, id == noId ? number : 0}, m_threads.size());
        if (isNew)
            m_threads.push_back(
                {{process, id >= 0 && std::in_range<std::int32_t>(id) ? id : freeThread()},
                 words(isOfHostThread && !lane.role.isEmpty() ? lane.role : laneTitle(m_data.profile(), lane)),
                 {}});
        return m_threads[entry->second];
    }

    void collect(std::uint32_t number) {
        const Lane& lane = m_timeline.lanes[number];
        for (std::uint32_t row = 0; row < lane.rows.size(); ++row) {
            for (const Slice& slice : slicesTouching(lane.rows[row], m_range)) {
                if (!m_range.overlaps(slice.start, slice.end))
                    continue;
                const SlicePlace place{number, row, static_cast<std::uint32_t>(&slice - lane.rows[row].data())};
                threadOf(number, slice).slices.push_back(place);
                if (lane.holdsKernels() && slice.link != noLink)
                    collectLaunch(slice.link, place);
                for (const auto& [from, to] : m_timeline.flowsFrom(place))
                    addFlow({"flow", from, m_timeline.at(from).start, to});
            }
        }
    }

    void collectLaunch(std::uint32_t kernel, SlicePlace place) {
        const LaunchPath& path = m_timeline.launches[kernel];
        if (const auto op = m_timeline.find(LaneKind::Operators, path.operatorAt)) {
            addFlow({"async_npu", *op, path.operatorAt.time, place});
            m_stacks[*op] = m_rank.kernels.stack[kernel];
        }
        if (const auto call = m_timeline.find(LaneKind::Cann, path.launchAt))
            addFlow({"HostToDevice", *call, path.launchAt.time, place});
    }

    void addFlow(const ExcerptFlow& flow) {
        const Ns end = m_timeline.at(flow.to).start;
        if (m_range.overlaps(flow.start, flow.start) && m_range.overlaps(end, end))
            m_flows.push_back(flow);
    }

    /// Perfetto drops a slice that overlaps another of its thread without nesting, so those go to further threads.
    void writeThread(Thread& thread) {
        std::ranges::stable_sort(thread.slices, {}, [this](SlicePlace place) {
            return std::pair(m_timeline.at(place).start, -m_timeline.at(place).end);
        });
        std::vector<std::pair<TracePlace, std::vector<Ns>>> nests;
        for (const SlicePlace place : thread.slices) {
            const Slice& slice = m_timeline.at(place);
            const TimeRange span{std::max(slice.start, m_range.start), std::min(slice.end, m_range.end)};
            auto nest = nests.begin();
            for (; nest != nests.end(); ++nest) {
                std::vector<Ns>& ends = nest->second;
                while (!ends.empty() && ends.back() <= span.start)
                    ends.pop_back();
                if (ends.empty() || span.end <= ends.back())
                    break;
            }
            if (nest == nests.end()) {
                const TracePlace own{thread.place.process, nests.empty() ? thread.place.thread : freeThread()};
                m_file.nameThread(own, nests.empty() ? thread.name
                                                     : thread.name + " (" + QString::number(nests.size() + 1) + ')');
                nest = nests.insert(nests.end(), {own, {}});
            }
            nest->second.push_back(span.end);
            if (!m_flows.empty())
                m_places[place] = nest->first;
            writeSlice(place, nest->first, span);
        }
    }

    void writeSlice(SlicePlace place, TracePlace thread, TimeRange span) {
        const Lane& lane = m_timeline.lanes[place.lane];
        const Slice& slice = m_timeline.at(place);
        JsonMembers arguments;
        const std::string_view category = describe(place, arguments);
        if (span.length() < slice.duration())
            arguments.raw("Uncut duration(us)", asMicroseconds(slice.duration()));
        const bool isNamedByUs = slice.name == StringId::None && !isTrack(lane.key.kind);
        m_file.slice(thread, span.shifted(m_shown.shift), category,
                     isNamedByUs ? words(sliceLabel(m_data, lane, slice)) : maskedText(slice.name), arguments);
    }

    const QString& maskedText(StringId id) {
        const auto [entry, isNew] = m_texts.try_emplace(id);
        if (isNew)
            entry->second = m_options.mask(m_data.text(id));
        return entry->second;
    }

    /// Fills in its arguments, and returns its category.
    std::string_view describe(SlicePlace place, JsonMembers& arguments) {
        const Lane& lane = m_timeline.lanes[place.lane];
        const Slice& slice = m_timeline.at(place);
        if (lane.holdsKernels())
            return slice.link != noLink ? describeKernel(lane, slice.link, arguments)
                                        : describeTask(lane, slice, arguments);
        switch (lane.key.kind) {
        case LaneKind::Markers:
            return "mstx";
        case LaneKind::Python:
            return "python_function";
        case LaneKind::Collections:
            return "GC";
        case LaneKind::Operators:
            describeOperator(place, arguments);
            return "cpu_op";
        case LaneKind::Queue:
            return m_data.profile().strings->view(slice.name).starts_with("Enqueue") ? "enqueue" : "dequeue";
        case LaneKind::Cann:
            if (m_rank.info.isGpu)
                return "cuda_runtime";
            arguments.text("level", m_data.text(slice.name).section('@', 0, 0));
            return {};
        default:
            if (isTrack(lane.key.kind) && slice.link != noLink)
                describeTrackSlice(static_cast<StringId>(slice.link), arguments);
            return isDeviceUse(lane.key.kind) ? exported_trace::derivedCategory : exported_trace::laneCategory;
        }
    }

    void describeTrackSlice(StringId recorded, JsonMembers& arguments) const {
        const QString text = m_data.text(recorded);
        // Masking a path may break an escape in it.
        if (const QString masked = m_options.mask(text);
            masked == text || QJsonDocument::fromJson(masked.toUtf8()).isObject())
            arguments.append(masked.toUtf8());
    }

    /// Only one that launched a kernel has a stack, which keeps the file small.
    void describeOperator(SlicePlace place, JsonMembers& arguments) const {
        if (const auto stack = m_stacks.find(place); stack != m_stacks.end() && stack->second != StackId::None)
            arguments.text("Call stack", m_options.mask(m_data.frames(stack->second).join(";\r\n")));
    }

    std::string_view describeKernel(const Lane& lane, std::uint32_t row, JsonMembers& arguments) const {
        const KernelTable& kernels = m_rank.kernels;
        for (const auto& [key, column] : {std::pair("Type", &kernels.type),
                                          {"Input Shapes", &kernels.inputShapes},
                                          {"Input Data Types", &kernels.inputDtypes}})
            if (column->at(row) != StringId::None)
                arguments.text(key, m_data.text(column->at(row)));
        if (m_rank.info.isGpu)
            return "kernel";
        if (lane.key.kind == LaneKind::Group) {
            arguments.text("alg_type", "N/A");
            return {};
        }
        arguments.text("Task Type", kernels.core[row] != StringId::None ? m_data.text(kernels.core[row]) : "N/A");
        return exported_trace::kernelCategory;
    }

    std::string_view describeTask(const Lane& lane, const Slice& slice, JsonMembers& arguments) const {
        static const QStringList directions{"",     "host to device", "device to host", "device to device",
                                            "PtoP", "host to host"};
        const CopyFacts* copy = lane.copyOf(slice);
        if (copy != nullptr && copy->bytes > 0)
            arguments.number("bytes", copy->bytes);
        if (copy != nullptr && copy->direction != CopyDirection::Unknown)
            arguments.text("memcpy direction", directions[static_cast<qsizetype>(copy->direction)]);
        if (m_rank.info.isGpu)
            return m_data.profile().strings->view(slice.name).starts_with("Memset") ? "gpu_memset" : "gpu_memcpy";
        arguments.text("Task Type", "CONTROL");
        return {};
    }

    void writeCounter(const Lane& lane) {
        const bool isClock = lane.key.kind == LaneKind::Frequency;
        const QString name = isClock ? "AI Core Freq" : words(laneTitle(m_data.profile(), lane));
        const QString unit = lane.key.kind == LaneKind::Counter ? m_data.text(lane.unit) : "B";
        const QString series = isClock ? "MHz" : unit.isEmpty() ? "value" : '(' + unit + ')';
        const std::vector<Levels::Sample>& samples = lane.levels.samples();
        auto sample = std::ranges::upper_bound(samples, m_range.start, {}, &Levels::Sample::time);
        // The one before holds at the start, unless the recording had ended by then.
        if (sample != samples.begin() && m_range.start <= std::max(m_timeline.extent.end, samples.back().time))
            --sample;
        for (; sample != samples.end() && sample->time < m_range.end; ++sample)
            m_file.sample(processOf(lane.key), std::max(sample->time, m_range.start) + m_shown.shift, name, series,
                          static_cast<double>(sample->value) * lane.levelStep);
    }

    const Dataset& m_data;
    ShownRank m_shown;
    const Rank& m_rank;
    const RankTimeline& m_timeline;
    TimeRange m_range; ///< On the rank's own clock.
    const RenderOptions& m_options;
    TraceFileWriter& m_file;
    std::int64_t m_firstProcess;
    std::set<std::int64_t> m_devices;
    std::set<std::int64_t> m_namedProcesses;
    std::map<StringId, std::int64_t> m_families;
    std::set<std::int64_t> m_takenThreads;
    std::int64_t m_lastThread = 1000;
    std::map<std::tuple<std::int64_t, std::int64_t, std::uint32_t>, std::size_t> m_threadNumbers;
    std::vector<Thread> m_threads;
    std::map<SlicePlace, TracePlace> m_places;
    std::map<SlicePlace, StackId> m_stacks;
    std::vector<ExcerptFlow> m_flows;
    std::map<StringId, QString> m_texts;
};

/// The ranks that are still to be read may have events long before their first kernel.
TimeRange wholeCapture(const Profile& profile, const ShownRank& first, const ClockShifts& shifts) {
    constexpr Ns hour = 3'600'000'000'000;
    Ns earliestShift = 0;
    for (const auto& [rank, shift] : shifts)
        earliestShift = std::min(earliestShift, shift);
    const TimeRange extent = first.timeline->extent;
    return {std::min(rulerOrigin(profile, extent), extent.start) + earliestShift - hour, Ns{1} << 62};
}

} // namespace

void writeTraceExcerpt(const Dataset& data, const TraceExcerpt& excerpt,
                       const std::function<std::shared_ptr<const RankTimeline>(std::uint32_t)>& events,
                       const RenderOptions& options, const Sink& sink) {
    const Profile& profile = data.profile();
    const auto nothingToWrite = [&profile] {
        return Error("not-run", profile.path, Text::tr("These ranks have no events in that range."),
                     Text::tr("Choose it by the timeline's ruler."));
    };
    const std::vector<std::int64_t> ids(excerpt.ranks.begin(), excerpt.ranks.end());
    if (ids.empty())
        throw nothingToWrite();
    if (ids.size() > exported_trace::mostRanks)
        throw Error(
            "limit-exceeded", profile.path,
            Text::tr("A trace holds at most %1 ranks.").arg(static_cast<std::int64_t>(exported_trace::mostRanks)), {});
    const auto load = [&](std::int64_t id) {
        const auto index = static_cast<std::uint32_t>(profile.findRank(id) - profile.ranks.data());
        ShownRank rank{index, events(index), shiftOf(excerpt.shifts, id)};
        // The trace would lack its host and not say so.
        if (rank.timeline->problem)
            throw Error(*rank.timeline->problem);
        return rank;
    };
    ShownRank first = load(ids.front());
    TimeRange range = excerpt.range ? *excerpt.range : wholeCapture(profile, first, excerpt.shifts);
    range.start = std::max<Ns>(range.start, 0);
    // In a GPU's trace, a kernel at the time 0 is one that was not timed.
    TraceFileWriter file(ids, std::max<Ns>(0, range.start - 1000), sink);
    for (std::size_t place = 0; place < ids.size(); ++place) {
        RankExcerpt rank(data, place == 0 ? std::exchange(first, {}) : load(ids[place]), place, range, options, file);
        rank.write();
        std::optional<TracePlace> flags;
        for (const auto& [name, span] : excerpt.flags) {
            if (place > 0 || !range.overlaps(span.start, span.end))
                continue;
            flags = flags ? *flags : rank.threadFor(Text::tr("Flags"));
            file.globalInstant(*flags, std::max(span.start, range.start), name);
        }
    }
    if (file.timedEvents() == 0)
        throw nothingToWrite();
    file.finish();
}

} // namespace npulens
