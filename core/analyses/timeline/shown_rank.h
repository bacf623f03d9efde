#pragma once

#include "core/derive/dataset.h"
#include "core/model/timeline.h"

namespace npulens {

/// A rank on the timeline.
struct ShownRank {
    std::uint32_t index = 0; ///< Into Profile::ranks.
    std::shared_ptr<const RankTimeline> timeline;
    Ns shift = 0; ///< Added to its times, to align it with the others.
};

/// A slice of one of several shown ranks.
struct Pick {
    std::size_t shown = 0;
    SlicePlace place;

    auto operator<=>(const Pick&) const = default;
};

/// By its id, and by its role if it has one.
Text laneTitle(const Profile& profile, const LaneKey& key);
Text laneTitle(const Profile& profile, const Lane& lane);
/// Slices of steps, layers and idle time have no name of their own. A copy goes by its direction and size.
Text sliceLabel(const Dataset& data, const Lane& lane, const Slice& slice);

QString formatLevel(const Profile& profile, const Lane& counter, std::int64_t level);

/// Operator, enqueue, dequeue, launch and the kernel itself, as far as they are known.
std::vector<SlicePlace> launchChain(const RankTimeline& timeline, std::uint32_t kernel);

/// What to add to another rank's times for the collective `anchor` to end at the same moment there. Members leave a
/// collective together, so this estimates the offset of their clocks. Empty if that rank has no part in it.
std::optional<Ns> clockShift(const Profile& profile, KernelRef anchor, std::uint32_t otherRank);

} // namespace npulens
