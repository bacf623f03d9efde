#include "core/derive/cluster/step_comparison.h"

#include "core/derive/cluster/peers.h"

#include <functional>

namespace npulens {
namespace {

template <typename Measure>
std::vector<double> measuresOf(const std::vector<RankTime>& alike, const Measure& measure) {
    std::vector<double> values;
    values.reserve(alike.size());
    for (const RankTime& time : alike)
        values.push_back(static_cast<double>(std::invoke(measure, time)));
    return values;
}

/// Of each value over the median of the others.
std::vector<double> excessesOf(std::vector<double> values) {
    const Peers peers(values);
    for (double& value : values)
        value = peers.size() > 1 ? value - peers.typicalBeside(value) : 0;
    return values;
}

/// For each value, the median of the others of its group that may serve as peers. The group noId has no members.
std::vector<std::optional<double>> typicalOfPeers(const std::vector<double>& values, const std::vector<bool>& isPeer,
                                                  const std::vector<std::int64_t>& groups) {
    std::map<std::int64_t, std::vector<double>> ofGroup;
    for (std::size_t index = 0; index < values.size(); ++index)
        if (isPeer[index] && groups[index] != noId)
            ofGroup[groups[index]].push_back(values[index]);
    std::map<std::int64_t, Peers> peers;
    for (auto& [group, members] : ofGroup)
        peers.emplace(group, Peers(std::move(members)));
    std::vector<std::optional<double>> typical(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto found = peers.find(groups[index]);
        if (found != peers.end() && (!isPeer[index] || found->second.size() > 1))
            typical[index] = isPeer[index] ? found->second.typicalBeside(values[index]) : found->second.typical();
    }
    return typical;
}

/// A step begins with its first kernel, so a rank that is late for it, as after a slow data loader, has a shorter step
/// than its peers. The difference is idle time, as far as its preparation accounts for it. Preparation alone will not
/// do, since it also grows where the host runs ahead of the device.
void countLateStartsAsIdle(std::vector<RankTime>& alike) {
    const std::vector<double> brevity =
        excessesOf(measuresOf(alike, [](const RankTime& time) { return -time.total(); }));
    // Ranks do not begin to capture at one instant, so in the first step only a longer preparation is evidence.
    const Ns common = std::ranges::min(alike, {}, &RankTime::preparing).preparing.value_or(0);
    for (std::size_t index = 0; index < alike.size(); ++index) {
        RankTime& time = alike[index];
        time.idle += std::clamp<Ns>(std::llround(brevity[index]), 0,
                                    time.preparing.value_or(0) - (time.isFirstStep ? common : 0));
    }
}

bool isMeasured(PaceBasis basis) {
    return basis == PaceBasis::Names || basis == PaceBasis::Shapes;
}

class StageInStep {
public:
    StageInStep(const std::vector<RankTime>& alike, const PeerKnowledge& known)
        : m_compute(measuresOf(alike, &RankTime::compute)), m_exposed(measuresOf(alike, &RankTime::exposed)),
          m_stage(alike.size(), 0), m_leastCompute(std::ranges::min(m_compute)) {
        // The few folders that are copied beside a summary may all be those of slow ranks.
        const auto hasPace = [&known](const RankTime& time) {
            return !time.fromCallsAlone && known.paces[time.rank].basis != PaceBasis::Totals;
        };
        const bool usesPaces = std::ranges::count_if(alike, hasPace) * 2 > std::ssize(alike);
        const double ordinaryUpTo =
            !usesPaces && known.stagesAreKnown
                ? Peers(m_compute).lastBeforeGap(std::max<std::size_t>(2, alike.size() / 4), known.noiseFactor)
                : std::numeric_limits<double>::infinity();
        const std::vector<double> extraIdle = excessesOf(measuresOf(alike, &RankTime::idle));
        for (std::size_t index = 0; index < alike.size(); ++index) {
            const RankTime& time = alike[index];
            const Pace& pace = known.paces[time.rank];
            m_result.push_back({.basis = usesPaces ? pace.basis : PaceBasis::Totals,
                                .compute = m_compute[index],
                                .idle = static_cast<double>(time.idle),
                                .step = static_cast<double>(time.total()),
                                .extraIdle = extraIdle[index]});
            m_paces.push_back(pace.in(time.step));
            m_isOrdinary.push_back(usesPaces ? !pace.standsApart : m_compute[index] <= ordinaryUpTo);
            m_tensorGroups.push_back(known.tensorGroups[time.rank]);
            const std::map<std::int64_t, double>& routed = known.routedExcess[time.rank];
            m_routedExcess.push_back(routed.contains(time.step) ? routed.at(time.step) : 0);
        }
    }

    std::vector<StepComparison> compare() && {
        compareCompute();
        compareWaiting();
        compareWork();
        std::vector<double> ordinary;
        for (std::size_t index = 0; index < m_result.size(); ++index)
            if (m_isOrdinary[index])
                ordinary.push_back(m_result[index].extraCompute + m_result[index].idle);
        const double noise = Peers(ordinary).noise();
        for (StepComparison& rank : m_result)
            rank.noise = noise;
        return std::move(m_result);
    }

private:
    void compareCompute() {
        std::vector<bool> setsPace = m_isOrdinary;
        for (std::size_t index = 0; index < m_result.size(); ++index)
            setsPace[index] = setsPace[index] && isMeasured(m_result[index].basis);
        const std::array paces{typicalOfPeers(m_paces, setsPace, m_tensorGroups),
                               typicalOfPeers(m_paces, setsPace, m_stage)};
        const std::array totals{typicalOfPeers(m_compute, m_isOrdinary, m_tensorGroups),
                                typicalOfPeers(m_compute, m_isOrdinary, m_stage)};
        for (std::size_t index = 0; index < m_result.size(); ++index) {
            StepComparison& rank = m_result[index];
            if (rank.basis == PaceBasis::Unshared)
                continue;
            const auto& typical = isMeasured(rank.basis) ? paces : totals;
            const double own = isMeasured(rank.basis) ? m_paces[index] : rank.compute;
            const auto over = [&](double usual) { return own > 0 ? rank.compute * (1 - usual / own) : 0; };
            const std::optional<double>& ofGroup = typical[0][index];
            if (const std::optional<double>& ofStage = typical[1][index]) {
                // Its group did the very same work. The stage speaks only if the group is largely as slow as it is.
                const bool groupTells = ofGroup && over(*ofGroup) * 2 >= over(*ofStage);
                rank.peers = groupTells ? PeerKind::TensorGroup : PeerKind::Stage;
                rank.extraCompute = over(groupTells ? *ofGroup : *ofStage);
            } else if (rank.basis == PaceBasis::Shapes) {
                rank.peers = PeerKind::OtherStages;
                rank.extraCompute = m_isOrdinary[index] ? 0 : over(1);
            }
            // One name may stand for few large kernels here and many small ones there.
            if (rank.basis == PaceBasis::Names)
                rank.extraCompute = std::min(rank.extraCompute, rank.compute - m_leastCompute);
        }
    }

    /// The rank at fault waits least.
    void compareWaiting() {
        std::vector<double> haste;
        double longestOfOrdinary = 0;
        for (std::size_t index = 0; index < m_result.size(); ++index) {
            haste.push_back(-m_exposed[index]);
            longestOfOrdinary = std::max(longestOfOrdinary, m_isOrdinary[index] ? m_exposed[index] : 0);
        }
        const std::vector<double> overAll = excessesOf(haste);
        const std::array typical{typicalOfPeers(haste, m_isOrdinary, m_tensorGroups),
                                 typicalOfPeers(haste, m_isOrdinary, m_stage)};
        for (std::size_t index = 0; index < m_result.size(); ++index) {
            StepComparison& rank = m_result[index];
            rank.peersWaiting = overAll[index];
            for (const auto& ofPeers : typical)
                if (const std::optional<double>& usual = ofPeers[index])
                    rank.peersWaiting = std::max(rank.peersWaiting, haste[index] - *usual);
            // Those with its work wait for it, though they may be few. Another stage waits in its pipeline's bubbles.
            if (rank.basis == PaceBasis::Shapes && !m_isOrdinary[index])
                rank.peersWaiting = std::max(rank.peersWaiting, rank.peers == PeerKind::OtherStages
                                                                    ? rank.extraCompute
                                                                    : longestOfOrdinary - m_exposed[index]);
        }
    }

    /// What the router gave a rank's experts is no work of its replica.
    void compareWork() {
        std::vector<double> work;
        std::vector<bool> showsWork;
        double total = 0;
        for (std::size_t index = 0; index < m_result.size(); ++index) {
            work.push_back((m_compute[index] - m_routedExcess[index]) / m_paces[index]);
            showsWork.push_back(m_result[index].basis != PaceBasis::Totals);
            total += showsWork.back() ? work.back() : 0;
        }
        const auto sharers = static_cast<double>(std::ranges::count(showsWork, true));
        const std::vector<std::optional<double>> typical = typicalOfPeers(work, showsWork, m_stage);
        const double longestWait = std::ranges::max(m_exposed);
        for (std::size_t index = 0; index < m_result.size(); ++index) {
            if (const std::optional<double>& usual = typical[index]; usual && showsWork[index]) {
                StepComparison& rank = m_result[index];
                rank.evenFactor = work[index] > 0 ? total / sharers / work[index] : 1;
                rank.extraWork = std::min(work[index] - *usual, rank.compute - m_leastCompute);
                rank.workCost = std::max(0.0, std::min(rank.extraWork, longestWait - m_exposed[index]));
            }
        }
    }

    std::vector<double> m_compute;
    std::vector<double> m_exposed;
    std::vector<std::int64_t> m_stage; ///< One group that holds them all.
    double m_leastCompute;
    std::vector<std::int64_t> m_tensorGroups;
    std::vector<double> m_paces;
    std::vector<double> m_routedExcess;
    std::vector<bool> m_isOrdinary;
    std::vector<StepComparison> m_result;
};

} // namespace

std::vector<StepComparison> compareInStep(std::vector<RankTime> alike, const PeerKnowledge& known) {
    countLateStartsAsIdle(alike);
    return StageInStep(alike, known).compare();
}

} // namespace npulens
