#pragma once

#include "core/derive/replay/edit.h"
#include "core/derive/replay/graph.h"

namespace npulens {

/// What an edit makes of one rank's nodes. An empty member changes nothing.
struct EditedRank {
    std::vector<Ns> durations;
    std::vector<bool> skipsSync;

    /// The durations, which start as measured. They take memory only on ranks that an edit touches.
    std::vector<Ns>& durationsToChange(const RankGraph& graph);
};

struct EditedGraph {
    std::vector<EditedRank> ranks;
    /// For each meeting, whether it starts as soon as the median member of each stage has arrived, without waiting for
    /// late members.
    std::vector<bool> isPunctual;
};

/// Under TightAssumption, the edit skips nodes of doubtful meaning: transfers that may really be waiting, and gaps that
/// the host may not have caused.
EditedGraph applyEdit(const Profile& profile, const Edit& edit, Assumption assumption);

/// False if the graph holds nothing of what the edit names.
bool changesGraph(const Profile& profile, const Edit& edit);

} // namespace npulens
