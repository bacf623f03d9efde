#pragma once

#include "core/derive/cluster/step_comparison.h"

namespace npulens {

struct SlowRankLimits {
    double stepShare = 0;   ///< The share of the step that a rank must cost its peers.
    double noiseFactor = 0; ///< Its excess must also be this many times the peers' scatter.
};

/// What else is busier than a slow rank, so that the job may gain far less than its cost.
enum class Busier : std::uint8_t { Nothing, Stage, Work };

/// A rank against its peers, step by step. Times are means per step.
struct RankComparison {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    Ns compute = 0;
    Ns extraCompute = 0; ///< Not counting what is known to be more work.
    Ns extraHost = 0;    ///< Idle device time.
    /// The time by which it is late, as far as its peers really spend that waiting.
    Ns cost = 0;
    Ns step = 0;
    double noise = 0;
    bool fromCallsAlone = false;
    PaceBasis basis = PaceBasis::Totals;
    PeerKind peers = PeerKind::None;
    bool isAloneInStage = false; ///< Then its idle time could not be compared.
    Busier busier = Busier::Nothing;
    Ns lead = 0; ///< Its own time less that of what is `busier`. The job gains about this much.
    Steps lateSteps;
    Ns longestDelay = 0;  ///< In one step.
    bool isPause = false; ///< It is late in half of its steps at most.
    std::vector<TypeExcess> slowTypes;
};

/// A rank that keeps its stage waiting because it has more to do.
struct UnevenRank {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    Steps steps;            ///< The steps in which it keeps its stage waiting.
    Ns extraWork = 0;       ///< A mean over `steps`, as is `usualWork`.
    Ns usualWork = 0;
    Ns cost = 0; ///< The mean of all steps.
    bool stageHasSlack = false;
};

/// What a rank's kernels of one step would be multiplied by, if its stage shared the work evenly.
struct EvenShare {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    std::int64_t step = noId;
    double factor = 1;
};

struct UnevenWork {
    std::vector<EvenShare> levelling;
    std::set<std::int64_t> compared; ///< Rank ids.
    std::vector<UnevenRank> ranks;   ///< By falling cost.
    Ns cost = 0;                     ///< The mean cost of each step's worst rank, which may vary.
    Ns step = 0;
};

struct SlowRanks {
    std::vector<RankComparison> compared; ///< By falling cost.
    std::vector<RankComparison> slow;
    /// Ranks that are not slow on average, with the single steps in which they are.
    std::map<std::uint32_t, Steps> lateInSteps;
    Steps steps; ///< The steps in which any ranks were compared.
    UnevenWork uneven;
    std::int64_t heaviestStage = noId; ///< Set if it computes clearly longer than the median of the others.
    double heavierBy = 0;              ///< As a share of that median.
    bool stagesAreKnown = false;
    bool isPerStep = true;
};

/// Finds stragglers by their own time, which is compute plus idle. Waiting counts as communication, so a rank that is
/// late only because it waited elsewhere has the same own time as its peers and is not blamed.
SlowRanks findSlowRanks(const Profile& profile, const Steps& steps, const SlowRankLimits& limits);

/// How often a rank was the last to join the operators of one group.
struct Lateness {
    std::int64_t rank = 0;
    std::size_t group = 0;
    std::int64_t operations = 0;
    std::int64_t timesLast = 0;
    Ns peersWaited = 0; ///< The wait of the median peer, summed over the times that it was last.
};

/// By falling wait.
std::vector<Lateness> latenessByGroup(const Cluster& cluster, const Steps& steps);

} // namespace npulens
