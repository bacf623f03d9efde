#pragma once

#include "core/compare/change_list.h"

namespace npulens {

struct Picture;

/// How two jobs differ rank by rank and link by link. The tables have no rows unless both sides have several ranks.
struct ClusterChanges {
    ChangeList ranks;
    Table links;
    std::shared_ptr<const Picture> linkPicture; ///< Null if no link is on both sides.
    std::vector<Text> notes;
};

/// `scale` is that of TokenBasis.
ClusterChanges compareClusters(const std::array<Side, 2>& sides, bool perStep, std::optional<double> scale);

} // namespace npulens
