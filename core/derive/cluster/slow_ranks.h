#pragma once

#include "core/derive/cluster/step_comparison.h"

namespace npulens {

struct SlowRankLimits {
    double stepShare = 0;   ///< What a rank must cost its peers.
    double noiseFactor = 0; ///< How far beyond their scatter it must lie.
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
    Ns lead = 0; ///< Over what is busier, if anything is. The job gains about that much.
    Steps lateSteps;
    Ns longestDelay = 0;  ///< In one step.
    bool isPause = false; ///< It is late in half of its steps at most.
    std::vector<TypeExcess> slowTypes;
};

/// A rank that keeps its stage waiting because it has more to do.
struct UnevenRank {
    std::uint32_t rank = 0; ///< An index into Profile::ranks.
    Steps steps;            ///< Those in which it does.
    Ns extraWork = 0;       ///< The mean of those steps, like the next.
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
    Ns cost = 0;                     ///< Of the worst rank of each step, which may be another each time.
    Ns step = 0;
};

struct SlowRanks {
    std::vector<RankComparison> compared; ///< By falling cost.
    std::vector<RankComparison> slow;
    /// Ranks that are not slow on average, with the single steps in which they are.
    std::map<std::uint32_t, Steps> lateInSteps;
    Steps steps; ///< Those in which any ranks were compared.
    UnevenWork uneven;
    std::int64_t heaviestStage = noId; ///< Set if it computes clearly longer than the median of the others.
    double heavierBy = 0;              ///< As a share of that median.
    bool stagesAreKnown = false;
    bool isPerStep = true;
};

/// Waiting is communication time, so a rank that is late because it waited elsewhere has the compute and idle time of
/// any other. Only a rank whose own time is longer can start a delay.
SlowRanks findSlowRanks(const Profile& profile, const Steps& steps, const SlowRankLimits& limits);

/// How often a rank was the last to join the operators of one group.
struct Lateness {
    std::int64_t rank = 0;
    std::size_t group = 0;
    std::int64_t operations = 0;
    std::int64_t timesLast = 0;
    Ns peersWaited = 0; ///< The median peer, summed over those times.
};

/// By falling wait.
std::vector<Lateness> latenessByGroup(const Cluster& cluster, const Steps& steps);

} // namespace npulens
