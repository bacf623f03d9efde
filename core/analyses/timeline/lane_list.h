#pragma once

#include "core/analyses/timeline/shown_rank.h"

#include <set>

namespace npulens {

/// What the user has done to the lanes. It is kept by rank and key, so it outlasts a change of the ranks shown.
struct LaneChoices {
    using Id = std::pair<std::uint32_t, std::optional<LaneKey>>; ///< Without a key, the rank's heading.

    std::set<Id> toggled; ///< Folded or unfolded, against the default.
    std::set<Id> pinned;
    QString filter; ///< Words, one of which a lane's title must hold.
};

/// A lane or a rank's heading, in its place. Heights count in rows.
struct LaneEntry {
    std::size_t shown = 0;
    std::optional<std::uint32_t> lane;
    LaneChoices::Id id;
    QString title;
    int top = 0;
    int height = 1;
    bool canFold = false;
    bool isFolded = false; ///< A lane then shows its first row, and a group hides its planes.
    bool isPinned = false;
};

/// The pinned lanes first.
std::vector<LaneEntry> listLanes(const Profile& profile, const std::vector<ShownRank>& ranks,
                                 const LaneChoices& choices, Language language);

/// Unfolds and unfilters what it takes to show a slice.
void reveal(const Profile& profile, const ShownRank& rank, SlicePlace place, Language language, LaneChoices& choices);

} // namespace npulens
