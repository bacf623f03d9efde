#pragma once

#include "core/model/pass_marks.h"
#include "core/model/profile.h"

namespace npulens {

/// How the layers of a pass were launched.
enum class PassMode : std::uint8_t {
    Unknown, ///< The capture would not show a graph.
    Eager,
    Pieces, ///< Graphs take turns with single launches, as a rule those of attention.
    Graph,
};

/// One turn of a serving engine on one rank: its inputs, its layers, and its head and sampling. A draft model's
/// kernels behind it and an encoder's before it belong to it.
struct ServingPass {
    Batch batch; ///< Its phase is Forward if nothing tells prefill from decode.
    bool isMarked = false;
    bool isCut = false; ///< The capture holds only some of its layers.
    PassMode mode = PassMode::Unknown;
    std::int32_t step = noId;
    std::int32_t layers = 0;
    std::uint32_t firstRow = 0; ///< This and the next three are rows of the whole profile.
    std::uint32_t endRow = 0;
    std::uint32_t firstLayerRow = 0;
    std::uint32_t lastLayerRow = 0;
    TimeRange span;
    Ns device = 0;     ///< The time that its kernels cover.
    Ns idleInside = 0; ///< Among its layers.
    /// The idle time between the last layer of the previous pass and the first layer of this pass. The first pass has
    /// none.
    std::optional<Ns> idleBefore;

    /// Whether the engine had this pass's work ready. Before a prefill, it may have been waiting for a request.
    bool followsAtOnce() const { return batch.phase == Phase::Decode || batch.phase == Phase::Mixed; }
    bool hasWholeTime() const { return idleBefore || !followsAtOnce(); }
    Ns ownTime() const { return device + idleInside; }
    Ns time() const { return ownTime() + (followsAtOnce() ? idleBefore.value_or(0) : 0); }
};

/// A rank's passes in start order, or none if it does not serve. `rank` is an index into the ranks of the whole job.
const std::vector<ServingPass>& servingPassesOf(const Profile& profile, std::uint32_t rank);

/// Whether a row is work of the device on which the pass runs.
inline bool runsBeside(const KernelTable& kernels, std::uint32_t row, const ServingPass& pass) {
    return isCounted(kernels.role[row]) &&
           (kernels.device[row] == kernels.device[pass.firstLayerRow] || kernels.device[row] == noId);
}

/// As in JSON; empty if unknown.
QString passModeKey(PassMode mode);
Text passModeTitle(PassMode mode);

} // namespace npulens
