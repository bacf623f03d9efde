#include "core/derive/full_timeline.h"

#include "core/derive/lane_roles.h"
#include "core/derive/structure/structure.h"
#include "core/import/assemble/timeline_loader.h"

namespace npulens {
namespace {

/// Neighbours on two streams may overlap a little, which is not worth a second row.
void appendInOneRow(std::vector<Slice>& slices, const Slice& slice) {
    if (!slices.empty() && slices.back().end > slice.start && slices.back().end < slice.end)
        slices.back().end = slice.start;
    slices.push_back(slice);
}

SlicesOfLanes phasesAndLayers(const Rank& rank, const RankStructure& structure) {
    const KernelTable& kernels = rank.kernels;
    const bool hasSeveralDevices = rank.devices().size() > 1;
    SlicesOfLanes lanes;
    const auto laneOf = [&](LaneKind kind, std::uint32_t row) -> std::vector<Slice>& {
        return lanes[{kind, hasSeveralDevices ? kernels.device[row] : noId}];
    };
    std::map<std::int32_t, std::tuple<Phase, std::int32_t, std::int32_t>> lastOfDevice;
    for (std::uint32_t row = 0; row < structure.places.size(); ++row) {
        const KernelPlace& place = structure.places[row];
        if (kernels.role[row] != KernelRole::Compute || !place.isInLine)
            continue;
        const std::tuple run(place.phase, place.pass, kernels.step[row]);
        const bool goesOn = std::exchange(lastOfDevice[kernels.device[row]], run) == run;
        if (place.phase == Phase::Unknown)
            continue;
        std::vector<Slice>& slices = laneOf(LaneKind::Phases, row);
        const bool isCounted = place.pass != noId && !structure.passes[place.pass].serves;
        if (goesOn)
            slices.back().end = std::max(slices.back().end, kernels.end(row));
        else
            appendInOneRow(
                slices, {kernels.start[row], kernels.end(row), StringId::None,
                         ModelLink{place.phase, isCounted ? structure.passes[place.pass].microbatch : noId}.packed()});
    }
    for (const LayerRun& run : structure.runs)
        appendInOneRow(laneOf(LaneKind::Layers, run.firstRow),
                       {kernels.start[run.firstRow], kernels.end(run.lastRow), StringId::None,
                        ModelLink{run.phase, run.layer}.packed()});
    return lanes;
}

} // namespace

RankTimeline fullTimeline(const Profile& profile, std::uint32_t rank, Progress& progress) {
    const Profile& job = profile.wholeJob();
    const Rank& own = job.ranks[rank];
    RankTimeline timeline = loadTimeline(
        job, own, progress, own.startTimesUsable ? phasesAndLayers(own, structureOf(job, rank)) : SlicesOfLanes());
    const LaneRoles roles(job, rank, &timeline);
    for (Lane& lane : timeline.lanes) {
        const LaneKey& key = lane.key;
        if (isOnHost(key.kind) && key.kind != LaneKind::HostSteps)
            lane.role = roles.thread(key.id);
        else if (key.kind == LaneKind::Stream)
            lane.role = roles.stream(key.device, key.id);
        else if (key.kind == LaneKind::Group)
            lane.role = roles.group(key.id);
    }
    return timeline;
}

} // namespace npulens
