#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// Captures that ran together, one per rank.
struct Run {
    std::vector<Capture> captures; ///< None where a cluster summary stands alone.
    std::optional<Capture> summary;
    bool hasEngines = false; ///< Its ranks were numbered anew, engine after engine.
    // Of a folder of digests: that folder, the name and identity that the run had, and what concerns all its ranks.
    QString digestFolder;
    QString digestedName;
    QString digestedIdentity;
    Diagnostics diagnostics;

    /// When its last capture ended or, failing that, was written.
    Ns time() const;
    CaptureTime clocks() const;
    Standing standing() const;
};

/// Joins what one folder holds into runs. `members` has, for each capture or subfolder, the runs found in it. Two
/// captures of one rank of one engine are never in one run, nor are captures that cannot be told apart, lie hours apart
/// or disagree on the size of the world.
std::vector<Run> combineRuns(std::vector<std::vector<Run>> members);

} // namespace npulens
