#include "core/derive/lane_roles.h"

#include "core/derive/parallel/traffic.h"
#include "core/model/timeline.h"

#include <algorithm>

namespace npulens {

QString threadDigits(std::int64_t id) {
    return id >> 32 > 0 ? QString::number(id >> 32) + '/' + QString::number(id & 0xFFFF'FFFF) : QString::number(id);
}

QString groupDigits(std::int64_t number) {
    return QString::number(number).rightJustified(3, '0');
}

namespace {

/// Adds its id to each role that several have. Those of different `scope` are never mistaken for each other.
template <typename Key, typename Digits, typename Scope>
std::map<Key, Text> madeDistinct(std::map<Key, Text> roles, const Digits& digitsOf, const Scope& scopeOf) {
    std::map<std::pair<std::int64_t, QString>, int> uses;
    for (const auto& [key, role] : roles)
        ++uses[{scopeOf(key), role.in(Language::English)}];
    for (auto& [key, role] : roles)
        if (uses[{scopeOf(key), role.in(Language::English)}] > 1)
            role = Text::joined({role, Text::literal(digitsOf(key))}, {" ", " "});
    return roles;
}

std::int64_t oneScope(std::int64_t /*key*/) {
    return 0;
}

struct ThreadWork {
    Ns backward = 0; ///< In outermost operators, like the next two.
    Ns pinning = 0;
    Ns other = 0;
    bool launches = false;
    bool emptiesQueue = false;

    /// Autograd's own thread runs a few other operators too, such as the hooks of data parallelism.
    bool mayBeMain() const { return !emptiesQueue && other > pinning && other * 4 > backward; }
};

bool isBackwardNodeName(std::string_view name) {
    return name.starts_with("autograd::") || name.starts_with("torch::autograd::") || name.ends_with("Backward0");
}

std::vector<ThreadWork> workOfThreads(const Activity& activity, const StringPool& strings) {
    std::vector<ThreadWork> threads(activity.threads.size());
    const HostEvent* outer = nullptr;
    for (const HostEvent& op : activity.operators) {
        if (op.thread >= threads.size() || (outer != nullptr && outer->thread == op.thread && op.start < outer->end))
            continue;
        outer = &op;
        const std::string_view name = strings.view(op.name);
        ThreadWork& work = threads[op.thread];
        const bool pins = name.find("pin_memory") != std::string_view::npos;
        (isBackwardNodeName(name) ? work.backward : pins ? work.pinning : work.other) += op.duration();
    }
    for (const LaunchRoute& route : activity.routes)
        if (route.callThread < threads.size())
            threads[route.callThread].launches = true;
    for (const QueueItem& item : activity.queue)
        if (item.consumer < threads.size())
            threads[item.consumer].emptiesQueue = true;
    return threads;
}

std::map<std::int64_t, Text> rolesOfThreads(const Activity& activity, const StringPool& strings) {
    const std::vector<ThreadWork> threads = workOfThreads(activity, strings);
    const auto main = std::ranges::max_element(
        threads, {}, [](const ThreadWork& work) { return std::tuple(work.mayBeMain(), work.launches, work.other); });
    std::map<std::int64_t, Text> roles;
    for (std::size_t number = 0; number < threads.size(); ++number) {
        const ThreadWork& work = threads[number];
        const Text role = work.emptiesQueue                     ? Text::tr("launch thread")
                          : &work == &*main && work.mayBeMain() ? Text::tr("main thread")
                          : work.backward > 0                   ? Text::tr("autograd thread")
                          : work.pinning > work.other           ? Text::tr("data thread")
                                                                : Text();
        if (!role.isEmpty())
            roles[activity.threads[number]] = role;
    }
    return madeDistinct(std::move(roles), threadDigits, oneScope);
}

using StreamId = std::pair<std::int64_t, std::int64_t>;

struct StreamWork {
    Ns compute = 0;
    Ns communication = 0;
    bool copies = false;
    bool notifies = false; ///< It runs the notifications by which a collective's members wait for each other.
};

std::map<StreamId, StreamWork> workOfStreams(const Profile& profile, const Rank& rank, const RankTimeline* timeline,
                                             bool hasSeveralDevices) {
    std::map<StreamId, StreamWork> streams;
    const auto workOn = [&](std::int64_t device, std::int64_t stream) -> StreamWork& {
        return streams[{hasSeveralDevices ? device : noId, stream}];
    };
    const KernelTable& kernels = rank.kernels;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        std::int64_t stream = kernels.stream[row];
        if (stream == noId && timeline != nullptr)
            if (const auto& place = timeline->kernels[row];
                place && timeline->lanes[place->lane].key.kind == LaneKind::Stream)
                stream = timeline->lanes[place->lane].key.id;
        StreamWork& work = workOn(kernels.device[row], stream);
        const KernelRole role = kernels.role[row];
        const bool communicates = role == KernelRole::Communication || role == KernelRole::CommunicationHelper;
        (communicates ? work.communication : work.compute) += kernels.duration[row] + 1;
    }
    if (rank.activity)
        for (const StreamTask& task : rank.activity->streamTasks)
            if (task.kind == StreamTaskKind::Copy)
                workOn(task.device, task.stream).copies = true;
    const auto isSignal = [&profile](const Slice& slice) {
        const std::string_view name = slice.link == noLink ? profile.strings->view(slice.name) : std::string_view();
        return name.starts_with("Notify") || name.starts_with("NOTIFY");
    };
    for (const Lane& lane : timeline != nullptr ? std::span(timeline->lanes) : std::span<const Lane>())
        if (lane.key.kind == LaneKind::Stream && !lane.rows.empty() && std::ranges::any_of(lane.rows.front(), isSignal))
            workOn(lane.key.device, lane.key.id).notifies = true;
    std::erase_if(streams, [](const auto& entry) { return entry.first.second == noId; });
    return streams;
}

std::map<StreamId, Text> rolesOfStreams(const std::map<StreamId, StreamWork>& streams) {
    std::map<std::int64_t, Ns> mostCompute;
    for (const auto& [id, work] : streams)
        mostCompute[id.first] = std::max(mostCompute[id.first], work.compute);
    std::map<StreamId, Text> roles;
    for (const auto& [id, work] : streams) {
        const bool isMain = work.compute > 0 && work.compute * 2 >= mostCompute[id.first];
        roles[id] = isMain                                               ? Text::tr("Compute stream")
                    : work.communication > work.compute || work.notifies ? Text::tr("Communication stream")
                    : work.compute > 0                                   ? Text::tr("Side stream")
                                                                         : Text::tr("Copy stream");
    }
    return madeDistinct(
        std::move(roles), [](StreamId id) { return QString::number(id.second); }, [](StreamId id) { return id.first; });
}

std::map<std::int64_t, Text> rolesOfGroups(const Profile& profile, std::uint32_t rank) {
    const std::vector<Exchange>& exchanges = meetingsOf(profile).ofRank[rank];
    const Traffic& traffic = trafficOf(profile);
    std::map<std::int64_t, std::set<std::uint32_t>> found;
    for (std::size_t index = 0; index < traffic.ofRank[rank].size(); ++index)
        found[groupNumberOf(profile.strings->view(exchanges[index].name))].insert(traffic.ofRank[rank][index].role);
    std::map<std::int64_t, Text> roles;
    for (const auto& [number, numbers] : found)
        if (const TrafficRole& role = traffic.roles[*numbers.begin()];
            number != noId && numbers.size() == 1 && role.isKnown)
            roles[number] =
                role.name.contains("group") ? Text::literal(role.name) : Text::tr("%1 group").arg(role.name);
    return madeDistinct(std::move(roles), groupDigits, oneScope);
}

} // namespace

LaneRoles::LaneRoles(const Profile& profile, std::uint32_t rank, const RankTimeline* timeline) {
    const Profile& job = profile.wholeJob();
    const Rank& own = job.ranks[rank];
    m_hasSeveralDevices = own.devices().size() > 1;
    if (own.activity)
        m_threads = rolesOfThreads(*own.activity, *job.strings);
    m_streams = rolesOfStreams(workOfStreams(job, own, timeline, m_hasSeveralDevices));
    m_groups = rolesOfGroups(job, rank);
}

Text LaneRoles::thread(std::int64_t id) const {
    const auto role = m_threads.find(id);
    return role != m_threads.end() ? role->second : Text::tr("thread %1").arg(threadDigits(id));
}

Text LaneRoles::stream(std::int64_t device, std::int64_t id) const {
    const auto role = m_streams.find({m_hasSeveralDevices ? device : noId, id});
    return role != m_streams.end() ? role->second : id == noId ? Text::tr("Kernels") : Text::tr("Stream %1").arg(id);
}

Text LaneRoles::group(std::int64_t number) const {
    const auto role = m_groups.find(number);
    return role != m_groups.end() ? role->second
           : number == noId       ? Text::tr("Communication")
                                  : Text::tr("Group %1").arg(groupDigits(number));
}

} // namespace npulens
