#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// Captures that ran together, one per rank.
struct Run {
    std::vector<Capture> captures; ///< None where a cluster summary stands alone.
    std::optional<Capture> summary;
    bool hasEngines = false; ///< Its ranks were numbered anew, engine after engine.
    // Only for a folder of digests: that folder, the run's original name and identity, and what concerns all its ranks.
    QString digestFolder;
    QString digestedName;
    QString digestedIdentity;
    Diagnostics diagnostics;

    /// When its last capture ended or, failing that, was written.
    Ns time() const;
    CaptureTime clocks() const;
    Standing standing() const;
};

/// Joins the contents of one folder into runs. `members` has, for each capture or subfolder, the runs found in it. Two
/// captures never share a run if they are of the same rank and engine, cannot be told apart, lie an hour or more apart,
/// or disagree on the world size.
std::vector<Run> combineRuns(std::vector<std::vector<Run>> members);

} // namespace npulens
