#include "core/analyses/timeline/shown_rank.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/lane_roles.h"
#include "core/derive/steps/copy_waits.h"
#include "core/derive/structure/structure.h"
#include "core/query/cluster_selection.h"

namespace npulens {
namespace {

Text groupTitle(const Profile& profile, std::int64_t id) {
    if (id == noId)
        return Text::tr("Communication");
    const QString digits = groupDigits(id);
    QStringList roles;
    for (const CommunicationGroup& group : clusterOf(profile).groups)
        if (group.hash.endsWith(digits) && !group.role.isEmpty() && !roles.contains(group.role))
            roles << group.role;
    return Text::tr("Group %1").arg(roles.size() == 1 ? digits + ' ' + roles.first() : digits);
}

/// That of a lane of a host's thread, without the thread.
Text hostKindTitle(const Profile& profile, LaneKind kind) {
    return kind == LaneKind::Markers       ? Text::tr("Markers")
           : kind == LaneKind::Python      ? Text::literal("Python")
           : kind == LaneKind::Collections ? Text::literal("GC")
           : kind == LaneKind::Operators   ? Text::tr("Operators")
           : kind == LaneKind::Queue       ? Text::tr("Task queue")
                                           : Text::literal(profile.isGpu() ? "CUDA" : "CANN");
}

Text kindTitle(const Profile& profile, const LaneKey& key) {
    switch (key.kind) {
    case LaneKind::HostSteps:
        return Text::tr("Steps on the host");
    case LaneKind::Markers:
    case LaneKind::Python:
    case LaneKind::Collections:
    case LaneKind::Operators:
    case LaneKind::Queue:
    case LaneKind::Cann:
        return Text::joined({hostKindTitle(profile, key.kind), Text::literal(threadDigits(key.id))}, {" ", " "});
    case LaneKind::DeviceSteps:
        return Text::tr("Steps on the device");
    case LaneKind::Phases:
        return Text::tr("Phases");
    case LaneKind::Layers:
        return Text::tr("Layers");
    case LaneKind::DeviceMarkers:
        return key.name == StringId::None ? Text::tr("Markers on the device")
                                          : Text::tr("%1 on the device").arg(profile.strings->text(key.name));
    case LaneKind::Track:
    case LaneKind::Counter:
        return Text::literal(profile.strings->text(key.name));
    case LaneKind::AsyncTrack:
        return Text::tr("%1 (async)").arg(profile.strings->text(key.name));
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

Text withDevice(const Profile& profile, const LaneKey& key, const Text& title) {
    return key.device == noId
               ? title
               : Text::list({Text::literal((profile.isGpu() ? "GPU " : "NPU ") + QString::number(key.device)), title});
}

Text modelLabel(LaneKind kind, ModelLink link) {
    if (kind == LaneKind::Layers)
        return Text::list(
            {Text::tr("Layer %1").arg(link.number), link.phase != Phase::Unknown ? phaseTitle(link.phase) : Text()});
    return Text::list(
        {phaseTitle(link.phase), link.number != noId ? Text::tr("micro-batch %1").arg(link.number) : Text()});
}

} // namespace

Text laneTitle(const Profile& profile, const LaneKey& key) {
    return withDevice(profile, key, kindTitle(profile, key));
}

Text laneTitle(const Profile& profile, const Lane& lane) {
    if (lane.role.isEmpty())
        return laneTitle(profile, lane.key);
    return isOnHost(lane.key.kind) ? Text::list({hostKindTitle(profile, lane.key.kind), lane.role})
                                   : withDevice(profile, lane.key, lane.role);
}

Text sliceLabel(const Dataset& data, const Lane& lane, const Slice& slice) {
    const LaneKind kind = lane.key.kind;
    if (kind == LaneKind::HostSteps || kind == LaneKind::DeviceSteps)
        return Text::tr("Step %1").arg(slice.link);
    if (kind == LaneKind::Phases || kind == LaneKind::Layers)
        return modelLabel(kind, ModelLink::of(slice.link));
    if (slice.name == StringId::None)
        return isDeviceUse(kind) ? kindTitle(data.profile(), lane.key) : Text::tr("(no name)");
    const Text name =
        Text::literal(kind == LaneKind::Python ? data.frame(slice.name).brief() : demangled(data.text(slice.name)));
    const CopyFacts* copy = lane.copyOf(slice);
    return copy == nullptr ? name
                           : Text::list({copy->direction != CopyDirection::Unknown ? copyTitle(copy->direction) : name,
                                         copy->bytes > 0 ? Text::literal(formatMemory(copy->bytes)) : Text()});
}

QString formatLevel(const Profile& profile, const Lane& counter, std::int64_t level) {
    if (counter.key.kind != LaneKind::Counter)
        return counter.key.kind == LaneKind::Frequency ? QString::number(level) + " MHz" : formatMemory(level);
    const double value = static_cast<double>(level) * counter.levelStep;
    const QString unit = profile.strings->text(counter.unit);
    const bool isCountable = std::abs(value) < 1e18;
    if (isCountable && (unit == "B" || unit == "B/s"))
        return unit == "B" ? formatMemory(std::llround(value)) : formatBytes(std::llround(value)) + "/s";
    const QString number =
        isCountable && std::abs(value) >= 1000 ? formatCount(std::llround(value)) : QString::number(value, 'g', 4);
    return unit.isEmpty() || unit == "%" ? number + unit : number + ' ' + unit;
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
