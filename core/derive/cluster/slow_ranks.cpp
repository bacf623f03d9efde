#include "core/derive/cluster/slow_ranks.h"

#include "core/derive/cluster/peers.h"
#include "core/derive/cluster/resolve.h"

#include <functional>

namespace npulens {
namespace {

/// One rank against its like, over one step or the sum of several.
struct Sums {
    double steps = 0;
    double compute = 0;
    double own = 0;
    double extraCompute = 0;
    double extraOwn = 0;
    double peersWaiting = 0;
    double step = 0;
    double squaredNoise = 0;
    bool fromCallsAlone = false;

    void add(const Sums& more) {
        for (const auto part : {&Sums::steps, &Sums::compute, &Sums::own, &Sums::extraCompute, &Sums::extraOwn,
                                &Sums::peersWaiting, &Sums::step, &Sums::squaredNoise})
            this->*part += more.*part;
        fromCallsAlone = more.fromCallsAlone;
    }

    RankComparison meanOf(std::uint32_t rank) const {
        const auto mean = [this](double total) { return std::llround(total / steps); };
        return {rank,
                mean(compute),
                mean(extraCompute),
                mean(extraOwn - extraCompute),
                mean(std::max(0.0, std::min(extraOwn, peersWaiting))),
                mean(step),
                std::sqrt(squaredNoise) / steps,
                fromCallsAlone};
    }
};

template <typename Measure>
Peers peersBy(const std::vector<RankTime>& alike, const Measure& measure) {
    std::vector<double> values;
    values.reserve(alike.size());
    for (const RankTime& time : alike)
        values.push_back(static_cast<double>(std::invoke(measure, time)));
    return Peers(std::move(values));
}

double excess(const Peers& peers, Ns value) {
    return static_cast<double>(value) - peers.typicalBeside(static_cast<double>(value));
}

/// A step begins with its first kernel, so a rank that is late for it, as after a slow data loader, has a shorter step
/// than its peers. The difference is idle time, as far as its preparation accounts for it. Preparation alone will not
/// do, since it also grows where the host runs ahead of the device.
void countLateStartsAsIdle(std::vector<RankTime>& alike) {
    const Peers brevity = peersBy(alike, [](const RankTime& time) { return -time.total(); });
    // Ranks do not begin to capture at one instant, so in the first step only a longer preparation is evidence.
    const Ns common = std::ranges::min(alike, {}, &RankTime::preparing).preparing.value_or(0);
    for (RankTime& time : alike)
        time.idle += std::clamp<Ns>(std::llround(excess(brevity, -time.total())), 0,
                                    time.preparing.value_or(0) - (time.isFirstStep ? common : 0));
}

std::vector<Sums> compareAlike(std::vector<RankTime> alike) {
    countLateStartsAsIdle(alike);
    const auto ownTime = [](const RankTime& time) { return time.compute + time.idle; };
    const Peers own = peersBy(alike, ownTime);
    const Peers compute = peersBy(alike, &RankTime::compute);
    // The rank at fault waits least.
    const Peers haste = peersBy(alike, [](const RankTime& time) { return -time.exposed; });
    std::vector<Sums> result;
    result.reserve(alike.size());
    for (const RankTime& time : alike)
        result.push_back({1, static_cast<double>(time.compute), static_cast<double>(ownTime(time)),
                          excess(compute, time.compute), excess(own, ownTime(time)), excess(haste, -time.exposed),
                          static_cast<double>(time.total()), own.noise() * own.noise(), time.fromCallsAlone});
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
    for (auto& [key, alike] : classes)
        if (alike.size() > 1)
            result.push_back(std::move(alike));
    return result;
}

/// A rank that is still quicker than another stage may merely wait less for that stage. It then costs its peers only
/// what they are seen to wait for it in collectives.
void allowForSlack(const Profile& profile, const Steps& steps, const std::map<std::uint32_t, Sums>& sums,
                   std::vector<RankComparison>& ranks) {
    const Cluster& cluster = clusterOf(profile);
    std::map<std::int64_t, std::vector<double>> ownOfStage;
    for (const auto& [rank, sum] : sums)
        ownOfStage[cluster.places[rank].stage].push_back(sum.own / sum.steps);
    if (ownOfStage.size() < 2)
        return;
    std::pair<double, std::int64_t> busiest{0, noId};
    for (auto& [stage, own] : ownOfStage) {
        std::ranges::sort(own);
        busiest = std::max(busiest, {own[(own.size() - 1) / 2], stage});
    }
    std::map<std::int64_t, double> waitedFor;
    for (const Lateness& late : latenessByGroup(cluster, steps))
        waitedFor[late.rank] += cluster.groups[late.group].pointToPoint ? 0 : static_cast<double>(late.peersWaited);
    for (RankComparison& rank : ranks) {
        const Sums& sum = sums.at(rank.rank);
        const Ns beyondBusiest = std::llround(sum.own / sum.steps - busiest.first);
        rank.stageHasSlack = cluster.places[rank.rank].stage != busiest.second && beyondBusiest * 2 < rank.cost;
        if (rank.stageHasSlack && profile.ranks[rank.rank].calls)
            rank.cost =
                std::min(rank.cost,
                         std::max<Ns>(beyondBusiest, std::llround(waitedFor[profile.ranks[rank.rank].id] / sum.steps)));
    }
}

} // namespace

SlowRanks findSlowRanks(const Profile& profile, const Steps& steps, const SlowRankLimits& limits) {
    SlowRanks result;
    std::map<std::uint32_t, Sums> sums;
    for (const std::vector<RankTime>& alike : likeRanks(profile, steps)) {
        const std::vector<Sums> ofStep = compareAlike(alike);
        for (std::size_t index = 0; index < alike.size(); ++index) {
            const RankTime& time = alike[index];
            if (time.fromCallsAlone && hasStepTable(profile, profile.ranks[time.rank]))
                continue;
            sums[time.rank].add(ofStep[index]);
            result.isPerStep = result.isPerStep && time.step != noId;
            if (isSlow(ofStep[index].meanOf(time.rank), limits))
                result.lateInSteps[time.rank].insert(time.step);
        }
    }
    for (const auto& [rank, sum] : sums) {
        // Over all steps, because a stall at the end of one is waited for in the next.
        if (isSlow(result.compared.emplace_back(sum.meanOf(rank)), limits))
            result.lateInSteps.erase(rank);
    }
    allowForSlack(profile, steps, sums, result.compared);
    std::ranges::stable_sort(result.compared, std::greater(), &RankComparison::cost);
    std::ranges::copy_if(result.compared, std::back_inserter(result.slow),
                         [&limits](const RankComparison& rank) { return isSlow(rank, limits); });
    return result;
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
