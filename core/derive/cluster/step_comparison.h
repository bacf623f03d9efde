#pragma once

#include "core/derive/cluster/paces.h"

namespace npulens {

/// The ranks with which a device's compute time was compared.
enum class PeerKind : std::uint8_t { None, TensorGroup, Stage, OtherStages };

/// One rank against its peers in one step. Times are nanoseconds.
struct StepComparison {
    PaceBasis basis = PaceBasis::Totals;
    PeerKind peers = PeerKind::None;
    double compute = 0;
    double idle = 0;
    double step = 0;
    double extraCompute = 0; ///< Not counting what is known to be more work.
    double extraIdle = 0;
    double peersWaiting = 0; ///< How much longer its peers wait than it does.
    double noise = 0;
    double extraWork = 0;  ///< At the pace of an ordinary device.
    double workCost = 0;   ///< The part of `extraWork` for which another rank waits.
    double evenFactor = 1; ///< The stage's mean work over its own.
};

/// What is known of the ranks beyond their step times. The lists are in the order of Profile::ranks.
struct PeerKnowledge {
    std::vector<Pace> paces;
    std::vector<std::int64_t> tensorGroups;                   ///< The first rank of its group, or noId.
    std::vector<std::map<std::int64_t, double>> routedExcess; ///< By step: the time of its experts beyond their share.
    bool stagesAreKnown = false;                              ///< Ranks placed in one stage really share it.
    double noiseFactor = 0;
};

/// `alike` holds the ranks of one stage in one step, and the result follows its order.
std::vector<StepComparison> compareInStep(std::vector<RankTime> alike, const PeerKnowledge& known);

} // namespace npulens
