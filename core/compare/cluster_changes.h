#pragma once

#include "core/compare/matching.h"
#include "core/result/table.h"

namespace npulens {

struct Picture;

/// How two jobs differ rank by rank and link by link. The tables have no rows unless both sides have several ranks.
struct ClusterChanges {
    Table ranks;
    Table links;
    std::shared_ptr<const Picture> linkPicture; ///< Null if no link is on both sides.
    std::vector<Text> notes;
};

ClusterChanges compareClusters(const std::array<Side, 2>& sides, bool perStep);

} // namespace npulens
