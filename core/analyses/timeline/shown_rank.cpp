#include "core/analyses/timeline/shown_rank.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/query/cluster_selection.h"

namespace npulens {
namespace {

Text groupTitle(const Profile& profile, std::int64_t id) {
    if (id == noId)
        return Text::tr("Communication");
    const QString digits = QString::number(id).rightJustified(3, '0');
    QStringList roles;
    for (const CommunicationGroup& group : clusterOf(profile).groups)
        if (group.hash.endsWith(digits) && !group.role.isEmpty() && !roles.contains(group.role))
            roles << group.role;
    return Text::tr("Group %1").arg(roles.size() == 1 ? digits + ' ' + roles.first() : digits);
}

/// With its process where the id alone would not do.
QString threadTitle(std::int64_t id) {
    return id >> 32 > 0 ? QString::number(id >> 32) + '/' + QString::number(id & 0xFFFF'FFFF) : QString::number(id);
}

Text kindTitle(const Profile& profile, const LaneKey& key) {
    switch (key.kind) {
    case LaneKind::HostSteps:
        return Text::tr("Steps on the host");
    case LaneKind::Markers:
        return Text::tr("Markers %1").arg(threadTitle(key.id));
    case LaneKind::Python:
        return Text::literal("Python " + threadTitle(key.id));
    case LaneKind::Collections:
        return Text::literal("GC " + threadTitle(key.id));
    case LaneKind::Operators:
        return Text::tr("Operators %1").arg(threadTitle(key.id));
    case LaneKind::Queue:
        return Text::tr("Task queue %1").arg(threadTitle(key.id));
    case LaneKind::Cann:
        return Text::literal((profile.isGpu() ? "CUDA " : "CANN ") + threadTitle(key.id));
    case LaneKind::DeviceSteps:
        return Text::tr("Steps on the device");
    case LaneKind::Compute:
        return Text::tr("Compute");
    case LaneKind::ExposedCommunication:
        return Text::tr("Exposed communication");
    case LaneKind::Idle:
        return Text::tr("Idle");
    case LaneKind::Stream:
        return key.id == noId ? Text::tr("Kernels") : Text::tr("Stream %1").arg(key.id);
    case LaneKind::Group:
        return groupTitle(profile, key.id);
    case LaneKind::Plane:
        return Text::tr("Plane %1").arg(key.plane);
    case LaneKind::Frequency:
        return Text::tr("AI Core frequency");
    case LaneKind::AllocatedMemory:
        return Text::tr("Allocated memory");
    case LaneKind::ReservedMemory:
        return Text::tr("Reserved memory");
    case LaneKind::DeviceMemory:
        break;
    }
    return Text::tr("Device memory in use");
}

} // namespace

Text laneTitle(const Profile& profile, const LaneKey& key) {
    const Text title = kindTitle(profile, key);
    return key.device == noId
               ? title
               : Text::list({Text::literal((profile.isGpu() ? "GPU " : "NPU ") + QString::number(key.device)), title});
}

Text sliceLabel(const Dataset& data, const Lane& lane, const Slice& slice) {
    if (lane.key.kind == LaneKind::HostSteps || lane.key.kind == LaneKind::DeviceSteps)
        return Text::tr("Step %1").arg(slice.link);
    if (slice.name == StringId::None)
        return kindTitle(data.profile(), lane.key);
    return Text::literal(lane.key.kind == LaneKind::Python ? data.frame(slice.name).brief()
                                                           : demangled(data.text(slice.name)));
}

QString formatLevel(LaneKind counter, std::int64_t level) {
    return counter == LaneKind::Frequency ? QString::number(level) + " MHz" : formatMemory(level);
}

std::vector<SlicePlace> launchChain(const RankTimeline& timeline, std::uint32_t kernel) {
    const LaunchPath& path = timeline.launches[kernel];
    std::vector<SlicePlace> chain;
    for (const auto& place :
         {timeline.find(LaneKind::Operators, path.operatorAt), timeline.find(LaneKind::Queue, path.enqueueAt),
          timeline.find(LaneKind::Queue, path.dequeueAt), timeline.find(LaneKind::Cann, path.launchAt),
          timeline.kernels[kernel]})
        if (place)
            chain.push_back(*place);
    return chain;
}

std::optional<Ns> clockShift(const Profile& profile, KernelRef anchor, std::uint32_t otherRank) {
    const KernelTable& own = profile.ranks[anchor.rank].kernels;
    const KernelTable& other = profile.ranks[otherRank].kernels;
    const auto isAlike = [&](const KernelTable& kernels, qsizetype row) {
        return kernels.name[row] == own.name[anchor.row] && kernels.step[row] == own.step[anchor.row];
    };
    // Some versions give every call of a kind one name.
    std::int64_t earlier = 0;
    for (qsizetype row = 0; row < anchor.row; ++row)
        earlier += static_cast<int>(isAlike(own, row));
    for (qsizetype row = 0; row < other.size(); ++row)
        if (isAlike(other, row) && earlier-- == 0)
            return own.end(anchor.row) - other.end(row);
    return std::nullopt;
}

} // namespace npulens
