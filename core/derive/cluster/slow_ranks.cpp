#include "core/derive/cluster/slow_ranks.h"

#include "core/derive/cluster/peers.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/stages.h"
#include "core/derive/parallel/expert_work.h"

#include <functional>

namespace npulens {
namespace {

using ComparedSteps = std::map<std::int64_t, StepComparison>;

double meanOver(const ComparedSteps& steps, double StepComparison::*part) {
    double total = 0;
    for (const auto& [step, comparison] : steps)
        total += comparison.*part;
    return total / static_cast<double>(steps.size());
}

/// Over all the steps at once, because a stall at the end of one is waited for in the next.
RankComparison summarise(std::uint32_t rank, const ComparedSteps& steps, const SlowRankLimits& limits) {
    const auto mean = [&steps](double StepComparison::*part) { return std::llround(meanOver(steps, part)); };
    RankComparison result{.rank = rank,
                          .compute = mean(&StepComparison::compute),
                          .extraCompute = mean(&StepComparison::extraCompute),
                          .extraHost = mean(&StepComparison::extraIdle),
                          .step = mean(&StepComparison::step)};
    const Ns delay = result.extraCompute + result.extraHost;
    result.cost = std::max<Ns>(0, std::min<Ns>(delay, mean(&StepComparison::peersWaiting)));
    const double noticeable =
        std::min(limits.stepShare * static_cast<double>(result.step), static_cast<double>(delay) / 2);
    double squaredNoise = 0;
    result.longestDelay = std::numeric_limits<Ns>::min();
    for (const auto& [step, comparison] : steps) {
        squaredNoise += comparison.noise * comparison.noise;
        const double late = comparison.extraCompute + comparison.extraIdle;
        if (late > noticeable && step != noId)
            result.lateSteps.insert(step);
        if (std::llround(late) > result.longestDelay) {
            result.longestDelay = std::llround(late);
            result.basis = comparison.basis;
            result.peers = comparison.peers;
        }
    }
    result.noise = std::sqrt(squaredNoise) / static_cast<double>(steps.size());
    result.isPause = !result.lateSteps.empty() && result.lateSteps.size() * 2 <= steps.size();
    return result;
}

bool isSlow(const RankComparison& rank, const SlowRankLimits& limits) {
    return static_cast<double>(rank.cost) > limits.stepShare * static_cast<double>(rank.step) &&
           static_cast<double>(rank.extraCompute + rank.extraHost) > limits.noiseFactor * rank.noise;
}

/// By step, stage and source. A rank without a step table is compared with what the calls of all ranks show.
std::vector<std::vector<RankTime>> likeRanks(const Profile& profile, const Steps& steps) {
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    const bool hasStages = std::ranges::any_of(places, [](const RankPlace& place) { return place.stage > 0; });
    std::vector<RankTime> times = rankTimes(profile, steps, TimeSource::StepTables);
    if (std::ranges::any_of(profile.ranks,
                            [&](const Rank& rank) { return !hasStepTable(profile, rank) && rank.calls; }))
        std::ranges::copy(rankTimes(profile, steps, TimeSource::Calls), std::back_inserter(times));
    std::map<std::tuple<std::int64_t, std::int64_t, bool>, std::vector<RankTime>> classes;
    for (const RankTime& time : times)
        if (!hasStages || places[time.rank].stage != noId)
            classes[{time.step, hasStages ? places[time.rank].stage : 0, time.fromCallsAlone}].push_back(time);
    std::vector<std::vector<RankTime>> result;
    result.reserve(classes.size());
    for (auto& [key, alike] : classes)
        result.push_back(std::move(alike));
    return result;
}

std::vector<std::int64_t> tensorGroupsOf(const Profile& profile) {
    const Cluster& cluster = clusterOf(profile);
    std::map<std::int64_t, std::int64_t> declared;
    for (const CommunicationGroup& group : cluster.groups)
        if (group.role.compare("tp", Qt::CaseInsensitive) == 0)
            for (const std::int64_t member : group.members)
                declared[member] = group.members.front();
    const std::optional<RankGrid> grid = gridOf(profile);
    std::vector<std::int64_t> groups;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const std::int64_t id = profile.ranks[index].id;
        const std::optional<ParallelIndices>& indices = cluster.places[index].indices;
        groups.push_back(declared.contains(id) ? declared[id]
                         : grid                ? grid->firstOfGroup(id, Dimension::Tensor)
                         : indices             ? id - indices->tensor
                                               : noId);
    }
    return groups;
}

/// On a GPU, a pipeline and an all-to-all run the same SendRecv kernel.
bool showsStages(const Profile& profile) {
    const Cluster& cluster = clusterOf(profile);
    if (!cluster.groups.empty() ||
        std::ranges::any_of(cluster.places, [](const RankPlace& place) { return place.stage != noId; }))
        return true;
    if (profile.ranks.empty() || profile.ranks.front().kernels.size() == 0)
        return false;
    const KernelTable& kernels = profile.ranks.front().kernels;
    for (qsizetype row = 0; row < kernels.size() && profile.isGpu(); ++row)
        if (kernels.role[row] == KernelRole::Communication &&
            profile.strings->view(kernels.name[row]).find("SendRecv") != std::string_view::npos)
            return false;
    return true;
}

class SlowRankSearch {
public:
    SlowRankSearch(const Profile& profile, const Steps& steps, const SlowRankLimits& limits)
        : m_profile(profile), m_cluster(clusterOf(profile)), m_steps(steps), m_limits(limits) {}

    SlowRanks run() && {
        compareRanks();
        weighStages();
        findUnevenWork();
        allowForBusierRanks();
        std::ranges::stable_sort(m_result.compared, std::greater(), &RankComparison::cost);
        for (const RankComparison& rank : m_result.compared)
            if (isSlow(rank, m_limits) && !idlesBehindAnother(rank))
                m_result.slow.push_back(rank);
        for (const RankComparison& rank : m_result.slow)
            m_result.lateInSteps.erase(rank.rank);
        return std::move(m_result);
    }

private:
    std::int64_t stageOf(std::uint32_t rank) const { return m_cluster.places[rank].stage; }
    double ownTimeOf(std::uint32_t rank) const {
        return meanOver(m_ofRank.at(rank), &StepComparison::compute) +
               meanOver(m_ofRank.at(rank), &StepComparison::idle);
    }

    void compareRanks() {
        m_result.stagesAreKnown = showsStages(m_profile);
        const PeerKnowledge known{measurePaces(m_profile, m_steps, m_limits.noiseFactor), tensorGroupsOf(m_profile),
                                  routedExcessOf(m_profile), m_result.stagesAreKnown, m_limits.noiseFactor};
        std::set<std::uint32_t> withStagePeers;
        for (const std::vector<RankTime>& alike : likeRanks(m_profile, m_steps)) {
            const std::vector<StepComparison> ofStep = compareInStep(alike, known);
            for (std::size_t index = 0; index < alike.size(); ++index) {
                const RankTime& time = alike[index];
                if ((time.fromCallsAlone && hasStepTable(m_profile, m_profile.ranks[time.rank])) ||
                    (alike.size() < 2 && !(ofStep[index].peers == PeerKind::OtherStages && stageOf(time.rank) != noId)))
                    continue;
                if (alike.size() > 1)
                    withStagePeers.insert(time.rank);
                m_ofRank[time.rank][time.step] = ofStep[index];
                m_result.isPerStep = m_result.isPerStep && time.step != noId;
                if (time.step != noId)
                    m_result.steps.insert(time.step);
                if (isSlow(summarise(time.rank, {{time.step, ofStep[index]}}, m_limits), m_limits))
                    m_result.lateInSteps[time.rank].insert(time.step);
            }
        }
        for (const auto& [index, steps] : m_ofRank) {
            RankComparison& rank = m_result.compared.emplace_back(summarise(index, steps, m_limits));
            rank.fromCallsAlone = !hasStepTable(m_profile, m_profile.ranks[index]);
            rank.isAloneInStage = !withStagePeers.contains(index);
            if (isSlow(rank, m_limits)) {
                if (!rank.isPause)
                    m_result.lateInSteps.erase(index);
                rank.slowTypes = known.paces[index].types;
            }
        }
    }

    /// A device also idles while its host waits for another stage, so only the least idle time of a stage is its own.
    void weighStages() {
        std::map<std::int64_t, std::pair<std::vector<double>, std::vector<double>>> ofStage;
        for (const auto& [rank, steps] : m_ofRank) {
            ofStage[stageOf(rank)].first.push_back(meanOver(steps, &StepComparison::compute));
            ofStage[stageOf(rank)].second.push_back(meanOver(steps, &StepComparison::idle));
        }
        if (ofStage.size() < 2)
            return;
        std::vector<double> computes;
        std::pair<double, std::int64_t> heaviest{0, noId};
        for (const auto& [stage, times] : ofStage) {
            const double compute = computes.emplace_back(Peers(times.first).typical());
            heaviest = std::max(heaviest, {compute, stage});
            m_busiest = std::max(m_busiest, {compute + std::ranges::min(times.second), stage});
        }
        if (const double usual = Peers(computes).typicalBeside(heaviest.first);
            usual > 0 && heaviest.first > Peers::apartRatio * usual) {
            m_result.heaviestStage = heaviest.second;
            m_result.heavierBy = heaviest.first / usual - 1;
        }
    }

    bool stageHasSlack(std::uint32_t rank, Ns cost) const {
        return m_busiest.second != noId && stageOf(rank) != m_busiest.second &&
               (ownTimeOf(rank) - m_busiest.first) * 2 < static_cast<double>(cost);
    }

    void findUnevenWork() {
        // Below this, it may be the error of a device's measured pace.
        constexpr double leastSurplus = 0.05;
        UnevenWork& uneven = m_result.uneven;
        std::map<std::int64_t, double> worstOfStep;
        for (const RankComparison& rank : m_result.compared) {
            if (rank.basis == PaceBasis::Totals || rank.isAloneInStage)
                continue;
            uneven.compared.insert(m_profile.ranks[rank.rank].id);
            uneven.step = std::max(uneven.step, rank.step);
            ComparedSteps heavy;
            for (const auto& [step, comparison] : m_ofRank.at(rank.rank)) {
                double& worst = worstOfStep[step];
                uneven.levelling.push_back({rank.rank, step, comparison.evenFactor});
                // In a stage with time to spare, the same surplus is a small share of the step.
                const double surplus = comparison.extraWork / std::max(1.0, comparison.compute - comparison.extraWork);
                if (comparison.workCost >
                        (surplus > Peers::apartRatio - 1 ? 0 : m_limits.stepShare * comparison.step) &&
                    surplus > leastSurplus) {
                    heavy.emplace(step, comparison);
                    worst = std::max(worst, comparison.workCost);
                }
            }
            if (!heavy.empty())
                uneven.ranks.push_back(unevenRank(rank.rank, heavy));
        }
        for (const auto& [step, worst] : worstOfStep)
            uneven.cost += std::llround(worst / static_cast<double>(worstOfStep.size()));
        if (static_cast<double>(uneven.cost) <= m_limits.stepShare * static_cast<double>(uneven.step))
            uneven.ranks.clear();
        std::ranges::stable_sort(uneven.ranks, std::greater(), &UnevenRank::cost);
    }

    UnevenRank unevenRank(std::uint32_t rank, const ComparedSteps& heavy) const {
        const auto mean = [&heavy](double StepComparison::*part) -> Ns { return std::llround(meanOver(heavy, part)); };
        UnevenRank result{.rank = rank,
                          .extraWork = mean(&StepComparison::extraWork),
                          .cost = mean(&StepComparison::workCost) * std::ssize(heavy) / std::ssize(m_ofRank.at(rank))};
        result.usualWork = mean(&StepComparison::compute) - mean(&StepComparison::extraCompute) - result.extraWork;
        result.stageHasSlack = stageHasSlack(rank, result.cost);
        for (const auto& [step, comparison] : heavy)
            if (step != noId)
                result.steps.insert(step);
        return result;
    }

    /// A rank that is still quicker than another stage may merely wait less for that stage. Unless its device is shown
    /// to be slow, it then costs its peers only what they are seen to wait for it in collectives.
    void allowForBusierRanks() {
        std::map<std::int64_t, double> waitedFor;
        if (m_busiest.second != noId)
            for (const Lateness& late : latenessByGroup(m_cluster, m_steps))
                waitedFor[late.rank] +=
                    m_cluster.groups[late.group].pointToPoint ? 0 : static_cast<double>(late.peersWaited);
        double mostWork = 0;
        for (const UnevenRank& rank : m_result.uneven.ranks)
            mostWork = std::max(mostWork, ownTimeOf(rank.rank) -
                                              meanOver(m_ofRank.at(rank.rank), &StepComparison::extraCompute) -
                                              meanOver(m_ofRank.at(rank.rank), &StepComparison::extraIdle));
        for (RankComparison& rank : m_result.compared) {
            const Rank& recorded = m_profile.ranks[rank.rank];
            const double own = ownTimeOf(rank.rank);
            if (stageHasSlack(rank.rank, rank.cost)) {
                rank.busier = Busier::Stage;
                rank.lead = std::llround(own - m_busiest.first);
                const double waited = waitedFor[recorded.id] / static_cast<double>(m_ofRank.at(rank.rank).size());
                if (recorded.calls && (rank.basis != PaceBasis::Shapes || rank.extraHost > rank.extraCompute))
                    rank.cost = std::min<Ns>(rank.cost, std::llround(std::max(own - m_busiest.first, waited)));
            }
            if (mostWork > m_busiest.first && (own - mostWork) * 2 < static_cast<double>(rank.cost)) {
                rank.busier = Busier::Work;
                rank.lead = std::llround(own - mostWork);
            }
        }
    }

    /// A host that waits for a far slower stage of its pipeline leaves its device idle for part of that time.
    bool idlesBehindAnother(const RankComparison& rank) const {
        constexpr Ns farSlower = 4;
        if (rank.extraHost <= rank.extraCompute)
            return false;
        for (const RankComparison& slower : m_result.slow) {
            if (slower.cost < farSlower * rank.cost)
                break;
            for (const CommunicationGroup& group : m_cluster.groups)
                if (group.pointToPoint && stageOf(slower.rank) != stageOf(rank.rank) &&
                    std::ranges::binary_search(group.members, m_profile.ranks[rank.rank].id) &&
                    std::ranges::binary_search(group.members, m_profile.ranks[slower.rank].id))
                    return true;
        }
        return false;
    }

    const Profile& m_profile;
    const Cluster& m_cluster;
    const Steps& m_steps;
    const SlowRankLimits& m_limits;
    std::map<std::uint32_t, ComparedSteps> m_ofRank;
    std::pair<double, std::int64_t> m_busiest{0, noId}; ///< The own time of the busiest stage, and which it is.
    SlowRanks m_result;
};

} // namespace

SlowRanks findSlowRanks(const Profile& profile, const Steps& steps, const SlowRankLimits& limits) {
    return SlowRankSearch(profile, steps, limits).run();
}

std::vector<Lateness> latenessByGroup(const Cluster& cluster, const Steps& steps) {
    std::vector<Lateness> result;
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        std::map<std::int64_t, Lateness> ofRank;
        std::int64_t operations = 0;
        for (const Operation& operation : cluster.groups[group].operations) {
            if (cluster.hasMarkerSteps && operation.step == noId)
                continue;
            operations += static_cast<int>(includes(steps, operation.step));
            if (includes(steps, operation.step) && operation.lastRank != noId) {
                Lateness& late = ofRank[operation.lastRank];
                ++late.timesLast;
                late.peersWaited += operation.median - operation.shortest;
            }
        }
        for (const auto& [rank, late] : ofRank)
            result.push_back({rank, group, operations, late.timesLast, late.peersWaited});
    }
    std::ranges::stable_sort(result, std::greater(), &Lateness::peersWaited);
    return result;
}

} // namespace npulens
