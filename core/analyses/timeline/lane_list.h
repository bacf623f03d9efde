#pragma once

#include "core/analyses/timeline/shown_rank.h"

#include <set>

namespace npulens {

/// What the user has done to the lanes. It is kept by rank and key, so it outlasts a change of the ranks shown.
struct LaneChoices {
    /// Without a key, the rank's heading. The heading of a family has a key of only its kind and family.
    using Id = std::pair<std::uint32_t, std::optional<LaneKey>>;

    std::set<Id> toggled{};   ///< Folded or unfolded, against the default.
    std::vector<Id> pinned{}; ///< From the top.
    QString filter{};         ///< Words, one of which a lane's title must hold.
    std::set<Id> hidden{};
    std::map<Id, std::size_t> places{}; ///< Among its siblings, once one of them was moved.
    std::optional<bool> brief{};
    std::set<Id> needed{}; ///< Shown even in brief.

    /// Whether ranks show only their phases and kernels, so that many fit.
    bool isBrief(std::size_t ranks) const { return brief.value_or(ranks > 2); }
    bool isPinned(const Id& id) const { return std::ranges::find(pinned, id) != pinned.end(); }
};

/// A lane or a heading, in its place. Heights count in rows.
struct LaneEntry {
    std::size_t shown = 0;
    std::optional<std::uint32_t> lane;
    LaneChoices::Id id;
    QString title;
    int top = 0;
    int height = 1;
    bool canFold = false;
    bool isFolded = false; ///< A lane then shows its first row, and a group or a heading hides what is under it.
    bool isPinned = false;
    int depth = 0;
    std::optional<LaneChoices::Id> parent{};
};

/// The pinned lanes first.
std::vector<LaneEntry> listLanes(const Profile& profile, const std::vector<ShownRank>& ranks,
                                 const LaneChoices& choices, Language language);
/// Also those that are folded away, filtered out or hidden. They have no tops.
std::vector<LaneEntry> allLanes(const Profile& profile, const std::vector<ShownRank>& ranks, const LaneChoices& choices,
                                Language language);

/// Puts `moved` where `target` is. Both are pinned, or they have the same parent. `all` is from allLanes().
void moveLane(const std::vector<LaneEntry>& all, const LaneEntry& moved, const LaneEntry& target, LaneChoices& choices);

/// Unfolds, unhides and unfilters what it takes to show a slice.
void reveal(const Profile& profile, const ShownRank& rank, SlicePlace place, Language language, LaneChoices& choices);

} // namespace npulens
