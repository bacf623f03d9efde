#include "core/derive/parallel/overlap.h"

#include "core/base/parallel.h"
#include "core/base/sorted.h"
#include "core/derive/derived.h"

#include <algorithm>

namespace npulens {
namespace {

struct RoleInStep {
    std::uint32_t role = 0;
    std::int32_t step = noId;
    Ns total = 0;
    Ns exposed = 0;
    Ns transit = 0;
    Ns unsplit = 0; ///< The part of the transit that may be waiting.
    bool knowsCompute = true;
};

Ns uncoveredTime(std::vector<TimeRange>& stretches, const Coverage& computing) {
    sortNearlySorted(stretches, &TimeRange::start);
    Coverage covered;
    for (const TimeRange stretch : stretches)
        covered.add(stretch.start, stretch.end);
    return covered.outside(computing);
}

/// By role and step. A rank with several devices has their mean.
std::vector<RoleInStep> measureOverlap(const Profile& profile, std::uint32_t index) {
    struct Stretches {
        Coverage whole;
        std::vector<TimeRange> transfers;
        std::vector<TimeRange> unsplit;
    };
    const Rank& rank = profile.wholeJob().ranks[index];
    const std::vector<Exchange>& exchanges = meetingsOf(profile).ofRank[index];
    const std::vector<ExchangeLabel>& labels = trafficOf(profile).ofRank[index];
    const Steps all;
    const StepChoice choice(profile, index, all);
    std::map<std::tuple<std::uint32_t, std::int32_t, std::int32_t>, Stretches> sorted;
    std::set<std::int32_t> devices;
    for (std::size_t each = 0; each < exchanges.size(); ++each) {
        const Exchange& exchange = exchanges[each];
        if (!choice.has(exchange.step, {exchange.start, exchange.end}))
            continue;
        Stretches& own = sorted[{labels[each].role, exchange.step, *devices.insert(deviceOf(rank, exchange)).first}];
        const TimeRange time = choice.cut({exchange.start, exchange.end});
        own.whole.add(time.start, time.end);
        own.transfers.push_back(choice.cut({exchange.end - exchange.transfer(), exchange.end}));
        if (exchange.isUnsplit)
            own.unsplit.push_back(own.transfers.back());
    }
    if (sorted.empty())
        return {};

    const std::map<std::int32_t, Coverage> computing = computingOf(hasTimedKernels(rank) ? profile.ranks[index] : rank);
    const Coverage never;
    const std::int64_t count = std::ssize(devices);
    std::vector<RoleInStep> result;
    for (auto& [key, own] : sorted) {
        const auto& [role, step, device] = key;
        // A call without a kernel of its own is on whichever device the rank has.
        const auto found = device == noId ? computing.begin() : computing.find(device);
        const Coverage& compute = found != computing.end() ? found->second : never;
        result.push_back({role, step, own.whole.total() / count, own.whole.outside(compute) / count,
                          uncoveredTime(own.transfers, compute) / count, uncoveredTime(own.unsplit, compute) / count,
                          hasTimedKernels(rank) || !computing.empty()});
    }
    return result;
}

std::vector<std::vector<RoleInStep>> measureJobOverlap(const Profile& profile) {
    std::vector<std::vector<RoleInStep>> ranks(profile.ranks.size());
    // Workers must not wait for each other to derive it.
    trafficOf(profile);
    parallelFor(ranks.size(), [&](std::size_t rank, std::size_t) {
        ranks[rank] = measureOverlap(profile, static_cast<std::uint32_t>(rank));
    });
    return ranks;
}

} // namespace

std::map<std::int32_t, Coverage> computingOf(const Rank& rank) {
    std::map<std::int32_t, Coverage> computing;
    const KernelTable& kernels = rank.kernels;
    for (qsizetype row = 0; hasTimedKernels(rank) && row < kernels.size(); ++row)
        if (kernels.role[row] == KernelRole::Compute)
            computing[kernels.device[row]].add(kernels.start[row], kernels.end(row));
    const auto hidesNothing = [](const StepTime& time) { return time.columns[OverlappedColumn] == 0; };
    if (!hasTimedKernels(rank) && !rank.profilerSteps.empty() && std::ranges::all_of(rank.profilerSteps, hidesNothing))
        computing[noId];
    return computing;
}

std::vector<RoleOverlap> overlapOf(const Profile& profile, std::uint32_t rank, const Steps& steps) {
    const StepChoice choice(profile, rank, steps);
    const std::vector<RoleInStep> inRange = profile.whole ? measureOverlap(profile, rank) : std::vector<RoleInStep>();
    std::vector<RoleInStep> sums;
    for (const RoleInStep& part : profile.whole ? inRange : derived<measureJobOverlap>(profile)[rank]) {
        if (!choice.hasStep(part.step))
            continue;
        if (sums.empty() || sums.back().role != part.role)
            sums.push_back({.role = part.role, .knowsCompute = part.knowsCompute});
        for (const auto time : {&RoleInStep::total, &RoleInStep::exposed, &RoleInStep::transit, &RoleInStep::unsplit})
            sums.back().*time += part.*time;
    }
    std::vector<RoleOverlap> roles;
    for (const RoleInStep& sum : sums) {
        RoleOverlap& role = roles.emplace_back(RoleOverlap{sum.role, choice.perStep(sum.total)});
        if (sum.knowsCompute)
            role.exposed = choice.perStep(sum.exposed);
        // The profiler records no transit for the smallest calls, which must not cost the others their split.
        if (sum.knowsCompute && sum.unsplit * 20 <= sum.exposed)
            role.transit = choice.perStep(sum.transit);
    }
    return roles;
}

} // namespace npulens
