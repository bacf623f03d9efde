#include "core/base/format.h"
#include "core/compare/like_passes.h"
#include "core/gate/gate.h"
#include "core/gate/step_noise.h"

namespace npulens {
namespace {

GateCheck passCheck(Phase phase, const PhaseTimes& like, const StepLimits& limits, const Text& rank) {
    const double noise = stepNoise(like.times[0], like.times[1], limits).value_or(limits.unknownSpread * like.before);
    const double longest = like.before / limits.ratio + noise;
    return {"pass",
            servingPhaseKey(phase).value_or("unknown"),
            like.after > 0 ? std::optional(like.before / like.after) : std::nullopt,
            like.before / longest,
            reaches(longest, like.after),
            true,
            Text::list({rank, Text::tr("%1 → %2, with %3 allowed for noise")
                                  .arg(formatDuration(std::llround(like.before)))
                                  .arg(formatDuration(std::llround(like.after)))
                                  .arg(formatDuration(std::llround(noise)))})};
}

/// That of the rank which does worst, since a mean over many engines would hide a slow one.
std::optional<GateCheck> worstPassCheck(const std::array<Side, 2>& sides, const PassMatching& matching, Phase phase,
                                        const StepLimits& limits) {
    const auto marginOf = [](const GateCheck& check) { return check.value.value_or(1) - check.limit.value_or(0); };
    std::optional<GateCheck> worst;
    const auto pairs = matchRanks(sides);
    for (const auto& [before, after] : pairs) {
        if (!before || !after)
            continue;
        if (const auto like = likeTimesOf(matching, phase, std::array{*before, *after})) {
            const Text rank =
                pairs.size() > 1 ? Text::tr("Rank %1").arg(sides[1].data.profile().ranks[*after].id) : Text();
            if (GateCheck check = passCheck(phase, *like, limits, rank); !worst || marginOf(check) < marginOf(*worst))
                worst = std::move(check);
        }
    }
    if (const auto like = worst ? std::nullopt : likeTimesOf(matching, phase))
        return passCheck(phase, *like, limits, {});
    return worst;
}

void findUnlikePasses(const PassMatching& matching, const Standard& standard, GateResult& result) {
    for (const std::size_t side : {1, 0}) {
        Ns all = 0;
        Ns alone = 0;
        for (const LikePasses& kind : matching.kinds()) {
            for (const ChosenPass pass : kind.sides[side]) {
                all += pass->device;
                alone += kind.isOnBoth() ? 0 : pass->device;
            }
            if (kind.sides[1 - side].empty())
                result.unmatched.push_back({"pass", kind.name(), side == 0});
        }
        if (!reaches(static_cast<double>(all) * standard.unmatchedShares[side], static_cast<double>(alone)))
            result.blindSpots.push_back(
                {BlindSpot::Unmatched,
                 (side == 1 ? Text::tr("%1 of the candidate's device time is in passes of a phase and size that the "
                                       "baseline lacks.")
                            : Text::tr("%1 of the baseline's device time is in passes of a phase and size that the "
                                       "candidate lacks."))
                     .arg(formatShare(shareOf(alone, all)))});
    }
    // A long prefill would make all of decoding a small share.
    const auto decodesInBaseline = [](const LikePasses& kind) {
        return kind.phase == Phase::Decode && !kind.sides[0].empty();
    };
    if (std::ranges::any_of(matching.kinds(), decodesInBaseline) && !likeTimesOf(matching, Phase::Decode))
        result.blindSpots.push_back(
            {BlindSpot::Unmatched, Text::tr("The candidate has no decode pass of a size that the baseline has.")});
    if (matching.ignoresTokens())
        result.blindSpots.push_back(
            {BlindSpot::Unmatched,
             Text::tr("One side has no token counts, so passes are matched regardless of size.")});
}

} // namespace

void checkPasses(const std::array<Side, 2>& sides, const PassMatching& matching, const Standard& standard,
                 GateResult& result) {
    if (matching.isEmpty())
        return;
    findUnlikePasses(matching, standard, result);
    if (!standard.checksStep)
        return;
    for (const Phase phase : servingPhases)
        if (auto check = worstPassCheck(sides, matching, phase, standard.step))
            result.checks.push_back(std::move(*check));
}

} // namespace npulens
