#include "core/gate/gate.h"

#include "core/advisor/checks/rank_view.h"
#include "core/base/format.h"
#include "core/compare/like_passes.h"
#include "core/gate/step_noise.h"

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

using Sides = std::array<Side, 2>;

QString inputsOf(const Dataset& data, KernelRef ref, const std::vector<GroupKey>& keys) {
    QString text;
    if (std::ranges::count(keys, GroupKey::Shape) > 0)
        text += ' ' + formatShapes(data.text(data.at(&KernelTable::inputShapes, ref)));
    if (std::ranges::count(keys, GroupKey::Dtype) > 0)
        text += ' ' + data.text(data.at(&KernelTable::inputDtypes, ref)).remove("DT_");
    return text;
}

/// An operator type with its input shapes and dtypes.
struct Case {
    QString type;
    QString name;
    bool isCompute = true;
    bool isDsa = false;
    bool hasShapes = false; ///< Its calls are then the same work on both sides.
    std::array<std::vector<Ns>, 2> durations;
    std::array<std::map<std::int32_t, std::pair<double, double>>, 2> totalAndCountOfStep;

    /// The share of its mean time that may be chance. Calls within one step differ for other reasons too.
    double noise(const StepLimits& limits) const {
        std::array<std::vector<double>, 2> means;
        for (std::size_t side = 0; side < 2; ++side)
            for (const auto& [step, sum] : totalAndCountOfStep[side])
                means[side].push_back(sum.first / sum.second);
        return mean(0) > 0 ? stepNoise(means[0], means[1], limits).value_or(0) / meanOfSteps(means[0]) : 0;
    }

    bool isOnBoth() const { return !durations[0].empty() && !durations[1].empty(); }
    double total(std::size_t side) const {
        return static_cast<double>(std::accumulate(durations[side].begin(), durations[side].end(), Ns{0}));
    }
    double count(std::size_t side) const { return static_cast<double>(durations[side].size()); }
    double mean(std::size_t side) const { return total(side) / count(side); }

    double varianceOfMean(std::size_t side) const {
        const double middle = mean(side);
        double squares = 0;
        for (const Ns duration : durations[side])
            squares += std::pow(static_cast<double>(duration) - middle, 2);
        return count(side) < 2 ? 0 : squares / (count(side) - 1) / count(side);
    }
};

/// With `prefersSteps`, a case that runs in steps counts only there. A prefill would weigh more in a shorter capture.
/// With `passes`, only kernels of like passes count, each kind of pass has cases of its own, and a pass is a step.
std::vector<Case> casesOf(const Sides& sides, bool perStep, bool prefersSteps, GateResult& result,
                          const PassMatching* passes = nullptr) {
    const std::array kernels{sides[0].kernels(perStep, false), sides[1].kernels(perStep, false)};
    const Matching inputs = matchGroups(sides, kernels, {GroupKey::Type, GroupKey::Shape, GroupKey::Dtype});
    result.notes = inputs.notes;
    std::map<QString, Case> cases;
    const auto add = [&](const std::vector<GroupPair>& types, bool isCompute) {
        for (const GroupPair& pair : types) {
            const QString type = pair.label.in(Language::English);
            for (std::size_t side = 0; side < 2; ++side) {
                const Dataset& data = sides[side].data;
                for (const Group& group :
                     groupKernels(data, pair.sides[side].kernels, {GroupKey::Shape, GroupKey::Dtype})) {
                    const QString name =
                        (type + (isCompute ? inputsOf(data, group.first(), inputs.keys) : QString())).simplified();
                    const bool isDsa = data.text(data.at(&KernelTable::core, group.first())) == "DSA_SQE";
                    const bool hasShapes = isCompute && std::ranges::count(inputs.keys, GroupKey::Shape) > 0 &&
                                           data.at(&KernelTable::inputShapes, group.first()) != StringId::None;
                    std::map<std::size_t, Case*> ofKinds;
                    const auto caseOf = [&](const PassMatching::Place* place) -> Case& {
                        Case*& known = ofKinds[place != nullptr ? place->kind : 0];
                        if (known == nullptr) {
                            const QString whole =
                                place != nullptr ? name + " (" + passes->kinds()[place->kind].name() + ')' : name;
                            known = &cases.try_emplace(whole, Case{type, whole, isCompute}).first->second;
                            known->isDsa = known->isDsa || isDsa;
                            known->hasShapes = hasShapes;
                        }
                        return *known;
                    };
                    const auto isInStep = [&data](KernelRef ref) { return data.at(&KernelTable::step, ref) != noId; };
                    const bool onlyInSteps =
                        prefersSteps &&
                        std::ranges::any_of(isCompute ? group.kernels : pair.sides[side].kernels, isInStep);
                    for (const KernelRef ref : group.kernels) {
                        if (onlyInSteps && !isInStep(ref))
                            continue;
                        const PassMatching::Place* place =
                            passes != nullptr ? passes->placeOf(side, ref.rank, data.rank(ref).wholeRow(ref.row))
                                              : nullptr;
                        if (passes != nullptr && (place == nullptr || !passes->kinds()[place->kind].isOnBoth()))
                            continue;
                        Case& each = caseOf(place);
                        auto& [total, count] =
                            each.totalAndCountOfStep[side][place != nullptr ? static_cast<std::int32_t>(place->number)
                                                                            : data.at(&KernelTable::step, ref)];
                        total += static_cast<double>(
                            each.durations[side].emplace_back(data.at(&KernelTable::duration, ref)));
                        ++count;
                    }
                }
            }
        }
    };
    add(matchGroups(sides, kernels, {GroupKey::Type}).pairs, true);
    add(matchCollectives(sides, perStep), false);
    std::vector<Case> all;
    all.reserve(cases.size());
    for (auto& [name, each] : cases)
        all.push_back(std::move(each));
    return all;
}

/// `before` and `after` are times. No ratio can be given for a candidate that takes none.
GateCheck ratioCheck(const QString& kind, const QString& name, double before, double after,
                     std::optional<double> limit) {
    return {kind,
            name,
            after > 0    ? std::optional(before / after)
            : before > 0 ? std::nullopt
                         : std::optional(1.0),
            limit,
            !limit || reaches(before, after * *limit),
            limit.has_value(),
            Text::literal(formatDuration(std::llround(before)) + " → " + formatDuration(std::llround(after)))};
}

std::array<SpeedLimits, 3> limitsOf(const GateOptions& options) {
    const Standard& standard = options.standard;
    return standard.custom ? std::array{*standard.custom, *standard.custom, *standard.custom}
                           : standard.ofDevice.value(standard.deviceCalled(options.device).value_or("default"));
}

void findUnmatchedTime(const std::vector<Case>& cases, const Standard& standard, GateResult& result) {
    for (const std::size_t side : {1, 0}) {
        double all = 0;
        double alone = 0;
        for (const Case& each : cases) {
            all += each.isCompute ? each.total(side) : 0;
            alone += each.isCompute && !each.isOnBoth() ? each.total(side) : 0;
        }
        if (!reaches(all * standard.unmatchedShares[side], alone))
            result.blindSpots.push_back(
                {BlindSpot::Unmatched,
                 (side == 1 ? Text::tr("%1 of the candidate's compute time is in cases that the baseline lacks.")
                            : Text::tr("%1 of the baseline's compute time is in cases that the candidate lacks."))
                     .arg(formatShare(alone / all))});
    }
}

/// With `loads`, the work of the two captures, a collective goes by its time for equal work. Its calls have all sizes,
/// and their mix changes with the tokens of a step.
void checkEachCase(const std::vector<Case>& cases, const std::array<SpeedLimits, 3>& limits,
                   std::optional<std::array<double, 2>> loads, const Standard& standard, GateResult& result) {
    const Wildcards isKeyType(standard.keyTypes);
    std::array<std::vector<double>, 3> ratios;
    std::array<double, 3> variances{};
    const auto givingWay = [](double limit, double noise) { return limit / (1 + limit * noise); };
    for (const Case& each : cases) {
        if (!each.isOnBoth())
            continue;
        const std::size_t kind = each.isDsa ? 2 : isKeyType(each.type) ? 0 : 1;
        const double noise = each.noise(standard.step);
        const auto timeOn = [&](std::size_t side) {
            return loads && !each.isCompute ? each.total(side) / (*loads)[side] : each.mean(side);
        };
        result.checks.push_back(
            ratioCheck("speed", each.name, timeOn(0), timeOn(1), givingWay(limits[kind].eachCase, noise)));
        if (const auto ratio = result.checks.back().value) {
            ratios[standard.custom ? 0 : kind].push_back(*ratio);
            variances[standard.custom ? 0 : kind] += noise * noise;
        }
    }
    for (std::size_t kind = 0; kind < ratios.size(); ++kind) {
        if (!ratios[kind].empty()) {
            const double mean = std::accumulate(ratios[kind].begin(), ratios[kind].end(), 0.0) /
                                static_cast<double>(ratios[kind].size());
            const double limit =
                givingWay(limits[kind].mean, std::sqrt(variances[kind]) / static_cast<double>(ratios[kind].size()));
            result.checks.push_back(
                {"speed_mean", standard.custom ? "all" : operatorClassNames[static_cast<qsizetype>(kind)], mean, limit,
                 reaches(mean, limit), true, Text::tr("Cases: %1").arg(std::ssize(ratios[kind]))});
        }
    }
}

/// The time of some cases in a step.
struct Weight {
    double before = 0;
    double after = 0;
    double variance = 0;

    void add(const Weight& more) { *this = {before + more.before, after + more.after, variance + more.variance}; }
};

void checkByWeight(const std::vector<Case>& cases, std::optional<std::array<double, 2>> steps, const Standard& standard,
                   GateResult& result) {
    // Without steps, the calls of the cases on both sides tell how much longer one capture is.
    std::array<double, 2> calls{};
    for (const Case& each : cases)
        if (each.isOnBoth() && each.isCompute)
            calls = {calls[0] + each.count(0), calls[1] + each.count(1)};
    const std::array<double, 2> lengths =
        steps.value_or(calls[0] > 0 ? std::array{1.0, calls[1] / calls[0]} : std::array{0.0, 0.0});
    const auto weightOf = [&](const Case& each) {
        const double after = !steps && each.isOnBoth() ? each.mean(1) * each.count(0) : each.total(1) / lengths[1];
        return Weight{each.total(0) / lengths[0], after,
                      each.isOnBoth()
                          ? std::pow(each.count(0) / lengths[0], 2) * (each.varianceOfMean(0) + each.varianceOfMean(1))
                          : 0};
    };
    // Work that does not follow the tokens, such as the optimizer's, neither gains nor loses by their number.
    const double scale = steps ? result.tokens.scale.value_or(1) : 1;
    const auto ownWeightOf = [&](const Case& each) {
        const Weight weight = weightOf(each);
        const double growth = (each.count(1) / lengths[1]) / (each.count(0) / lengths[0] / scale);
        return each.hasShapes && std::abs(growth - 1) < 1e-6
                   ? Weight{weight.before / scale, weight.after, weight.variance / (scale * scale)}
                   : weight;
    };
    Weight all;
    Weight oneSided;
    std::map<QString, Weight> types;
    for (const Case& each : lengths[0] > 0 && lengths[1] > 0 ? std::span(cases) : std::span<const Case>()) {
        const Weight weight = weightOf(each);
        if (each.isCompute) {
            all.add(weight);
            if (each.isOnBoth())
                types[each.type].add(ownWeightOf(each));
            else
                oneSided.add(weight);
        } else if (each.isOnBoth()) {
            result.checks.push_back(ratioCheck("communication", each.name, weight.before, weight.after, std::nullopt));
        }
    }
    if (all.before <= 0 || all.after <= 0)
        return;

    const auto check = [&](const char* kind, const QString& name, const Weight& weight, double ratio) {
        const double allowed =
            std::max(weight.before * (1 / ratio - 1), all.before * standard.leastShare) +
            std::min(standard.spreadErrors * std::sqrt(weight.variance), standard.spreadShare * weight.before);
        if (weight.before > 0)
            result.checks.push_back(
                ratioCheck(kind, name, weight.before, weight.after, weight.before / (weight.before + allowed)));
    };
    check("speed_total", "all", all, standard.totalRatio);
    const double added = (oneSided.after - oneSided.before) / all.before;
    result.checks.push_back({"speed_new_cases", "all", added, standard.leastShare, added <= standard.leastShare, true,
                             Text::tr("New cases take %1, and removed ones took %2")
                                 .arg(formatDuration(std::llround(oneSided.after)))
                                 .arg(formatDuration(std::llround(oneSided.before)))});
    for (const auto& [type, weight] : types)
        check("speed_type", type, weight, standard.typeRatio);
    for (const Case& each : cases)
        if (each.isCompute && each.isOnBoth())
            check("speed", each.name, ownWeightOf(each), standard.caseRatio);
}

/// Found passes leave out a prefill, which the user never chose to ignore.
void checkOutsidePasses(const Sides& sides, const GateOptions& options, GateResult& result) {
    const Standard& standard = options.standard;
    const double ratio = standard.isWeighted ? standard.caseRatio : limitsOf(options)[1].eachCase;
    GateResult unheeded;
    Weight outside;
    std::array<double, 2> totals{};
    double added = 0;
    for (const Case& each : casesOf(sides, false, false, unheeded)) {
        if (!each.isCompute)
            continue;
        const auto& [before, after] = each.totalAndCountOfStep;
        totals = {totals[0] + each.total(0), totals[1] + each.total(1)};
        // A case that also runs in steps may be of a pass that the capture cut.
        if (before.size() == before.count(noId) && after.size() == after.count(noId)) {
            const double shared = std::min(each.count(0), each.count(1));
            if (shared > 0)
                outside.add({each.mean(0) * shared, each.mean(1) * shared});
            added += each.count(1) > shared ? each.mean(1) * (each.count(1) - shared) : 0;
        } else if (before.contains(noId) && after.contains(noId) && before.at(noId).second == after.at(noId).second) {
            outside.add({before.at(noId).first, after.at(noId).first});
        }
    }
    if (!reaches(totals[1] * standard.unmatchedShares[1], added))
        result.blindSpots.push_back(
            {BlindSpot::Unmatched,
             Text::tr("%1 of the candidate's compute time is in calls outside the steps that the baseline lacks.")
                 .arg(formatShare(added / totals[1]))});
    if (outside.before > 0)
        result.checks.push_back(
            ratioCheck("speed_outside_steps", "all", outside.before, outside.after,
                       std::min(ratio, outside.before / (outside.before + totals[0] * standard.leastShare))));
}

} // namespace

void checkSpeed(const Sides& sides, const PassMatching& passes, const GateOptions& options, GateResult& result) {
    const bool byPass = passes.stepsAreUnlike();
    const bool haveSteps = !byPass && sides[0].hasSteps() && sides[1].hasSteps();
    const bool havePasses =
        haveSteps && (sides[0].data.profile().hasFoundSteps || sides[1].data.profile().hasFoundSteps);
    const bool perStep = options.standard.isWeighted && haveSteps;
    const std::vector<Case> cases = casesOf(sides, perStep, havePasses, result, byPass ? &passes : nullptr);
    Weight matched;
    for (const Case& each : cases) {
        if (!each.isOnBoth())
            result.unmatched.push_back({"speed", each.name, each.durations[1].empty()});
        else if (each.isCompute)
            matched.add({each.total(0), each.mean(1) * each.count(0)});
    }
    if (matched.after > 0)
        result.ratio = matched.before / matched.after;
    findUnmatchedTime(cases, options.standard, result);
    // In steps with as many tokens on a device as the candidate has.
    const std::optional<double> scale = result.tokens.scale;
    const std::array loads{static_cast<double>(sides[0].stepCount()) / scale.value_or(1),
                           static_cast<double>(sides[1].stepCount())};
    if (!options.standard.isWeighted)
        checkEachCase(cases, limitsOf(options),
                      scale && loads[0] > 0 && loads[1] > 0 ? std::optional(loads) : std::nullopt, options.standard,
                      result);
    else
        checkByWeight(cases, perStep ? std::optional(loads) : std::nullopt, options.standard, result);
    if (havePasses)
        checkOutsidePasses(sides, options, result);
}

} // namespace npulens
