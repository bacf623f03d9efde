#include "core/derive/cluster/type_spread.h"

#include "core/base/statistics.h"
#include "core/derive/cluster/resolve.h"
#include "core/model/operator_names.h"

#include <algorithm>

namespace npulens {
namespace {

struct Totals {
    std::map<std::string_view, Ns> ofType;
    std::set<std::int32_t> steps;

    void add(std::string_view type, std::int32_t step, Ns time) {
        ofType[type] += time;
        steps.insert(step);
    }
};

Totals kernelTotals(const Rank& rank, const StringPool& strings, const Steps& steps, KernelRole role) {
    const KernelTable& kernels = rank.kernels;
    const bool hasSteps = rank.kernelsHaveSteps();
    Totals totals;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        if (kernels.role[row] == role && includes(steps, kernels.step[row]) && (!hasSteps || kernels.step[row] != noId))
            totals.add(strings.view(kernels.typeOrName(row)), kernels.step[row], kernels.duration[row]);
    return totals;
}

Totals callTotals(const CallTable& table, const Profile& profile, const Steps& steps) {
    Totals totals;
    for (const Call& call : table.calls)
        if (includes(steps, call.key.step) && (call.key.step != noId || !profile.hasMarkerSteps))
            totals.add(typeOfOperator(profile.strings->view(call.key.name)), call.key.step,
                       fromMilliseconds(call.times[Call::Elapsed]));
    return totals;
}

} // namespace

Ns TypeSpread::quantile(double fraction) const {
    return interpolatedPercentile(std::ssize(timeAndRank), std::llround(fraction * 100),
                                  [this](std::int64_t place) { return timeAndRank[place].first; });
}

Ns TypeSpread::typicalBeside(Ns own) const {
    TypeSpread others = *this;
    others.timeAndRank.erase(std::ranges::find(others.timeAndRank, own, &std::pair<Ns, std::int64_t>::first));
    return others.quantile(0.5);
}

std::vector<TypeSpread> typeSpreads(const Profile& profile, const Steps& steps) {
    const StringPool& strings = *profile.strings;
    std::map<std::tuple<bool, std::string_view, std::int64_t>, std::vector<std::pair<Ns, std::int64_t>>> times;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        const auto add = [&](bool isCommunication, const Totals& totals) {
            for (const auto& [type, total] : totals.ofType)
                times[{isCommunication, type, clusterOf(profile).places[index].stage}].emplace_back(
                    total / std::ssize(totals.steps), rank.id);
        };
        if (profile.sharesSteps(rank))
            add(false, kernelTotals(rank, strings, steps, KernelRole::Compute));
        if (rank.calls)
            add(true, callTotals(*rank.calls, profile, steps));
        else if (profile.sharesSteps(rank))
            add(true, kernelTotals(rank, strings, steps, KernelRole::Communication));
    }
    std::vector<TypeSpread> spreads;
    for (auto& [key, ofRanks] : times) {
        std::ranges::sort(ofRanks);
        spreads.push_back({std::get<1>(key), std::get<0>(key), std::get<2>(key), std::move(ofRanks)});
    }
    // Long communication marks the victims, so kernels come first.
    std::ranges::stable_sort(spreads, {}, [](const TypeSpread& spread) {
        return std::tuple(spread.timeAndRank.size() < 2, spread.isCommunication,
                          spread.quantile(0.5) - spread.quantile(1), -spread.quantile(1));
    });
    return spreads;
}

} // namespace npulens
