#pragma once

#include "core/derive/replay/edit.h"
#include "core/derive/replay/graph.h"

namespace npulens {

/// What an edit makes of one rank's nodes. An empty member changes nothing.
struct EditedRank {
    std::vector<Ns> durations;
    std::vector<bool> skipsSync;
};

struct EditedGraph {
    std::vector<EditedRank> ranks;
    /// By meeting: it takes place once the median member of each stage has come.
    std::vector<bool> isPunctual;
};

/// The tight assumption leaves alone what may not be what it seems: transfers that may be waiting, and gaps that may
/// not be the host's.
EditedGraph applyEdit(const Profile& profile, const Edit& edit, Assumption assumption);

/// False if the graph holds nothing of what the edit names.
bool changesGraph(const Profile& profile, const Edit& edit);

} // namespace npulens
