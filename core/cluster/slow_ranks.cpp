#include "core/cluster/slow_ranks.h"

#include "core/cluster/peers.h"

#include <functional>

namespace npulens {
namespace {

struct Sums {
    double steps = 0;
    double compute = 0;
    double extraCompute = 0;
    double extraOwn = 0;
    double peersWaiting = 0;
    double step = 0;
    double squaredNoise = 0;
    bool fromCallsAlone = false;
};

double ownTime(const RankTime& time) {
    return static_cast<double>(time.compute + time.idle + time.preparing);
}

void compareAlike(const std::vector<RankTime>& alike, std::map<std::uint32_t, Sums>& sums) {
    const auto peersBy = [&alike](const auto& measure) {
        std::vector<double> values;
        values.reserve(alike.size());
        for (const RankTime& time : alike)
            values.push_back(static_cast<double>(std::invoke(measure, time)));
        return Peers(std::move(values));
    };
    const Peers own = peersBy(ownTime);
    const Peers compute = peersBy(&RankTime::compute);
    // The rank at fault waits least.
    const Peers haste = peersBy([](const RankTime& time) { return -time.exposed; });
    for (const RankTime& time : alike) {
        const auto excess = [](const Peers& peers, double value) { return value - peers.typicalBeside(value); };
        Sums& sum = sums[time.rank];
        ++sum.steps;
        sum.compute += static_cast<double>(time.compute);
        sum.extraCompute += excess(compute, static_cast<double>(time.compute));
        sum.extraOwn += excess(own, ownTime(time));
        sum.peersWaiting += excess(haste, static_cast<double>(-time.exposed));
        sum.step += static_cast<double>(time.total());
        sum.squaredNoise += own.noise() * own.noise();
        sum.fromCallsAlone = time.fromCallsAlone;
    }
}

} // namespace

SlowRanks findSlowRanks(const Profile& profile, const Steps& steps, const SlowRankLimits& limits) {
    const std::vector<RankPlace>& places = profile.cluster->places;
    const bool hasStages = std::ranges::any_of(places, [](const RankPlace& place) { return place.stage > 0; });
    std::map<std::tuple<std::int64_t, std::int64_t, bool>, std::vector<RankTime>> classes;
    for (const RankTime& time : rankTimes(profile, steps))
        if (!hasStages || places[time.rank].stage != noId)
            classes[{time.step, hasStages ? places[time.rank].stage : 0, time.fromCallsAlone}].push_back(time);

    SlowRanks result;
    std::map<std::uint32_t, Sums> sums;
    for (const auto& [key, alike] : classes) {
        if (alike.size() > 1) {
            compareAlike(alike, sums);
            result.isPerStep = result.isPerStep && std::get<0>(key) != noId;
        }
    }
    // A stall at the end of one step is waited for in the next, so the two are matched over all steps.
    for (const auto& entry : sums) {
        const Sums& sum = entry.second;
        const auto mean = [&sum](double total) { return std::llround(total / sum.steps); };
        result.compared.push_back({entry.first, mean(sum.compute), mean(sum.extraCompute),
                                   mean(sum.extraOwn - sum.extraCompute),
                                   mean(std::max(0.0, std::min(sum.extraOwn, sum.peersWaiting))), mean(sum.step),
                                   std::sqrt(sum.squaredNoise) / sum.steps, sum.fromCallsAlone});
    }
    std::ranges::stable_sort(result.compared, std::greater(), &RankComparison::cost);
    std::ranges::copy_if(result.compared, std::back_inserter(result.slow), [&limits](const RankComparison& rank) {
        return static_cast<double>(rank.cost) > limits.stepShare * static_cast<double>(rank.step) &&
               static_cast<double>(rank.extraCompute + rank.extraHost) > limits.noiseFactor * rank.noise;
    });
    return result;
}

std::vector<Lateness> latenessByGroup(const Cluster& cluster, const Steps& steps) {
    std::vector<Lateness> result;
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        std::map<std::int64_t, Lateness> ofRank;
        std::int64_t operations = 0;
        for (const Operation& operation : cluster.groups[group].operations) {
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
