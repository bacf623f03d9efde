#include "core/workflows/report/rank_tracks.h"

#include "core/derive/cluster/resolve.h"
#include "core/derive/lane_roles.h"
#include "core/derive/replay/meetings.h"
#include "core/model/operator_names.h"
#include "core/model/timeline.h"

#include <QHash>

#include <algorithm>

namespace npulens {
namespace {

class TrackGatherer {
public:
    TrackGatherer(const Profile& job, std::uint32_t index, TimeRange shown, const RankMarks& marks)
        : m_job(job), m_index(index), m_rank(job.ranks[index]), m_shift(meetingsOf(job).shifts[index]),
          m_shown(shown.shifted(-m_shift)), m_roles(job, index), m_hasSeveralDevices(m_rank.devices().size() > 1) {
        for (const auto& [finding, where] : marks.findings)
            mark(where, {.findings = std::uint64_t{1} << finding});
        mark(marks.path, {.isOnPath = true});
    }

    ReportTimeline::RankTracks gather(std::int64_t& tooDeep) && {
        addKernels();
        addCallsWithoutKernels();
        if (m_rank.activity)
            addActivity(*m_rank.activity);

        const std::int64_t stage = clusterOf(m_job).places[m_index].stage;
        const bool hasStages = std::ranges::any_of(clusterOf(m_job).places,
                                                   [stage](const RankPlace& place) { return place.stage != stage; });
        ReportTimeline::RankTracks rank{
            .index = m_index,
            .title = Text::list({Text::tr("Rank %1").arg(m_rank.id),
                                 stage != noId && hasStages ? Text::tr("Stage %1").arg(stage) : Text()}),
            .remark = hasTimedKernels(m_rank)
                          ? Text()
                          : Text::tr("No kernels were recorded, so a gap here is not necessarily idle time.")};
        rank.tracks.reserve(m_events.size());
        std::vector<Key> keys;
        keys.reserve(m_events.size());
        for (const auto& [key, events] : m_events)
            keys.push_back(key);
        // Groups go by their roles, so that they lie in the same order on every rank.
        std::ranges::stable_sort(keys, {}, [this](const Key& key) {
            return std::pair(key.band, key.band == Band::Group ? titleOf(key).in(Language::English) : QString());
        });
        for (const Key& key : keys)
            rank.tracks.push_back(laidOut(key, std::exchange(m_events[key], {}), tooDeep));
        return rank;
    }

private:
    using Event = ReportTimeline::Event;
    using Kind = ReportTimeline::Kind;

    /// From top to bottom. A thread's lanes lie together.
    enum class Band : std::uint8_t { Stream, Copies, Group, Host };
    enum class OfThread : std::uint8_t { Ranges, Collections, Operators, Runtime };
    struct Key {
        Band band = Band::Host;
        std::int64_t device = noId;
        std::int64_t id = noId; ///< The thread's number, the stream or the group.
        OfThread part = OfThread::Operators;

        auto operator<=>(const Key&) const = default;
    };
    struct Mark {
        std::uint64_t findings = 0;
        bool isOnPath = false;
    };

    void mark(const Occurrences& where, Mark with) {
        const auto merge = [with](Mark& mark) {
            mark = {mark.findings | with.findings, mark.isOnPath || with.isOnPath};
        };
        for (const std::uint32_t row : where.kernels)
            if (m_shown.overlaps(m_rank.kernels.start[row], m_rank.kernels.end(row)))
                merge(m_ofKernel[row]);
        for (const std::uint32_t call : where.calls)
            merge(m_ofCall[call]);
        for (const TimeRange event : where.hostEvents)
            if (m_shown.overlaps(event.start, event.end))
                merge(m_ofHostEvent[{event.start, event.end}]);
    }

    void add(const Key& key, Kind kind, std::size_t source, TimeRange time, Mark mark) {
        m_events[key].push_back({time.start + m_shift, time.end + m_shift, time.length(), mark.findings,
                                 static_cast<std::uint32_t>(source), 1, kind, mark.isOnPath});
    }

    std::int64_t shownDevice(std::int64_t device) const { return m_hasSeveralDevices ? device : noId; }

    void addKernels() {
        const KernelTable& kernels = m_rank.kernels;
        const qsizetype count = hasTimedKernels(m_rank) ? kernels.size() : 0;
        for (std::uint32_t row = 0; row < count && kernels.start[row] < m_shown.end; ++row) {
            if (!m_shown.overlaps(kernels.start[row], kernels.end(row)))
                continue;
            const std::int64_t device = shownDevice(kernels.device[row]);
            add(kernels.recordedRole[row] == KernelRole::Communication
                    ? Key{Band::Group, device, groupNumberOf(m_job.strings->view(kernels.name[row]))}
                    : Key{Band::Stream, device, kernels.stream[row]},
                Kind::Kernel, row, {kernels.start[row], kernels.end(row)}, m_ofKernel.value(row));
        }
    }

    void addCallsWithoutKernels() {
        const std::vector<Exchange>& exchanges = meetingsOf(m_job).ofRank[m_index];
        for (std::size_t index = 0; index < exchanges.size(); ++index)
            if (const Exchange& each = exchanges[index]; each.row == noId && m_shown.overlaps(each.start, each.end))
                add({Band::Group, noId, groupNumberOf(m_job.strings->view(each.name))}, Kind::Exchange, index,
                    {each.start, each.end}, m_ofCall.value(each.call));
    }

    template <typename HostEvents>
    void addHost(const HostEvents& events, Kind kind, OfThread part) {
        for (std::size_t index = 0; index < events.size(); ++index)
            if (const auto& event = events[index]; m_shown.overlaps(event.start, event.end))
                add({Band::Host, noId, event.thread, part}, kind, index, {event.start, event.end},
                    m_ofHostEvent.value({event.start, event.end}));
    }

    void addActivity(const Activity& activity) {
        addHost(activity.ranges, Kind::Range, OfThread::Ranges);
        addHost(activity.collections, Kind::Collection, OfThread::Collections);
        addHost(activity.operators, Kind::Operator, OfThread::Operators);
        addHost(activity.runtimeCalls, Kind::Runtime, OfThread::Runtime);
        for (std::size_t index = 0; index < activity.streamTasks.size(); ++index)
            if (const StreamTask& task = activity.streamTasks[index];
                task.kind <= StreamTaskKind::Fill && m_shown.overlaps(task.start, task.end))
                add({task.stream == noId ? Band::Copies : Band::Stream, shownDevice(task.device), task.stream},
                    Kind::Copy, index, {task.start, task.end}, {});
    }

    Text hostTitle(const Key& key) const {
        const std::array kinds{Text::tr("Ranges"), Text::literal("GC"), Text::tr("Operators"),
                               Text::literal(m_job.isGpu() ? "CUDA" : "CANN")};
        const std::vector<std::int64_t>& threads = m_rank.activity->threads;
        return Text::list({kinds[static_cast<std::size_t>(key.part)],
                           key.id < std::ssize(threads) ? m_roles.thread(threads[key.id]) : Text()});
    }

    Text titleOf(const Key& key) const {
        const QString device = (m_job.isGpu() ? "GPU " : "NPU ") + QString::number(key.device);
        return Text::list({key.device != noId ? Text::literal(device) : Text(),
                           key.band == Band::Host     ? hostTitle(key)
                           : key.band == Band::Stream ? m_roles.stream(key.device, key.id)
                           : key.band == Band::Group  ? m_roles.group(key.id)
                                                      : Text::tr("Copies")});
    }

    ReportTimeline::Track laidOut(const Key& key, const ReportTimeline::Events& events, std::int64_t& tooDeep) const {
        constexpr std::size_t mostRows = 32;
        std::vector<Slice> slices;
        slices.reserve(events.size());
        for (std::uint32_t index = 0; index < events.size(); ++index)
            slices.push_back({.start = events[index].start, .end = events[index].end, .link = index});
        Lane lane;
        lane.layOut(std::move(slices));
        tooDeep += lane.leftOut;

        const bool launches = key.band == Band::Host && key.part == OfThread::Operators;
        ReportTimeline::Track track{titleOf(key), key.band == Band::Host,
                                    static_cast<std::int32_t>(launches ? key.id : noId)};
        for (const SliceRow& row : lane.rows) {
            if (track.rows.size() == mostRows) {
                tooDeep += std::ssize(row);
                continue;
            }
            ReportTimeline::Events& kept = track.rows.emplace_back();
            kept.reserve(row.size());
            for (const Slice& slice : row)
                kept.push_back(events[slice.link]);
        }
        return track;
    }

    const Profile& m_job;
    std::uint32_t m_index;
    const Rank& m_rank;
    Ns m_shift;
    TimeRange m_shown; ///< On the rank's own clock.
    LaneRoles m_roles;
    bool m_hasSeveralDevices;
    QHash<std::uint32_t, Mark> m_ofKernel;
    QHash<std::uint32_t, Mark> m_ofCall;
    QHash<std::pair<qint64, qint64>, Mark> m_ofHostEvent;
    std::map<Key, ReportTimeline::Events> m_events;
};

} // namespace

ReportTimeline::RankTracks tracksOfRank(const Profile& job, std::uint32_t rank, TimeRange shown, const RankMarks& marks,
                                        std::int64_t& tooDeep) {
    return TrackGatherer(job, rank, shown, marks).gather(tooDeep);
}

} // namespace npulens
