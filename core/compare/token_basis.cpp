#include "core/compare/token_basis.h"

#include "core/compare/like_passes.h"
#include "core/derive/parallel/job_layout.h"
#include "core/derive/parallel/step_tokens.h"
#include "core/derive/steps/step_means.h"
#include "core/derive/structure/structure.h"

#include <cmath>

namespace npulens {
namespace {

/// Empty unless the rank trains a model with layers.
std::optional<std::int64_t> microbatchesOn(const Side& side, std::uint32_t rank) {
    const Profile& profile = side.data.profile();
    const RankStructure& structure = structureOf(profile, rank);
    std::set<std::int64_t> steps;
    for (const StepTime& time : stepsForMeans(profile.ranks[rank], side.filter.steps))
        steps.insert(time.step);
    const std::int64_t passes = std::ranges::count_if(structure.passes, [&steps](const ModelPass& pass) {
        return pass.phase == Phase::Backward && pass.chunk == 0 && steps.contains(pass.step);
    });
    if (structure.layers == 0 || passes == 0)
        return std::nullopt;
    return std::max<std::int64_t>(1, std::llround(shareOf(passes, std::ssize(steps))));
}

/// The job's last rank with kernels speaks for one rank, so that choosing ranks changes nothing.
void readLoadOfRank(const Side& side, TokenBasis::Load& load) {
    const Profile& profile = side.data.profile();
    for (auto rank = static_cast<std::uint32_t>(profile.ranks.size()); rank-- > 0;) {
        if (profile.ranks[rank].kernels.size() == 0)
            continue;
        load.microbatches = microbatchesOn(side, rank);
        if (const std::optional<RankTokens> own = rankTokensOf(profile, rank, side.filter.steps))
            load.tokensOfRank = std::llround(own->tokens);
        return;
    }
}

/// Replicas may differ in their tokens, so one that is missing is no change if those that both sides have show none.
void alignOnSharedReplicas(const std::array<Side, 2>& sides, std::array<std::optional<StepTokens>, 2>& found) {
    const Profile& before = sides[0].data.profile();
    const Profile& after = sides[1].data.profile();
    auto& [ofBefore, ofAfter] = found;
    if (!ofBefore || !ofAfter || !(ofBefore->isExtrapolated || ofAfter->isExtrapolated) ||
        std::ranges::any_of(allDimensions, [&](Dimension dimension) {
            return layoutOf(before).sizes[dimension] != layoutOf(after).sizes[dimension];
        }))
        return;
    std::set<std::int64_t> shared;
    for (const Rank& rank : before.ranks)
        if (const Rank* same = after.findRank(rank.id);
            same != nullptr && same->kernels.size() > 0 && rank.kernels.size() > 0)
            shared.insert(rank.id);
    const std::optional<StepTokens> was = stepTokensOf(sides[0].data, sides[0].filter.steps, shared);
    const std::optional<StepTokens> is = stepTokensOf(sides[1].data, sides[1].filter.steps, shared);
    if (!was || !is || differNoticeably(was->tokens, is->tokens))
        return;
    if (ofAfter->isExtrapolated)
        ofAfter->tokens = ofBefore->tokens;
    else
        ofBefore->tokens = ofAfter->tokens;
}

} // namespace

bool differNoticeably(std::optional<std::int64_t> before, std::optional<std::int64_t> after) {
    return before && after && std::abs(*after - *before) > *before / 1000;
}

std::optional<GivenTokens> parseTokens(const QString& text) {
    constexpr std::int64_t mostTokens = 1'000'000'000'000;
    const QStringList parts = text.split(',');
    GivenTokens tokens;
    for (std::size_t side = 0; side < 2; ++side) {
        const QString part = (side == 0 ? parts.first() : parts.last()).trimmed();

        const std::int64_t number = part.toLongLong();
        if (number < 1 || number > mostTokens || part.startsWith('0'))
            return std::nullopt;
        tokens[side] = number;
    }
    // "65,536" is one number with a separator, and must not pass for two.
    const bool looksGrouped = parts.size() == 2 && parts.first().size() <= 3 && parts.last().size() == 3;
    return parts.size() > 2 || looksGrouped ? std::nullopt : std::optional(tokens);
}

std::optional<double> TokenBasis::timeOfToken(std::size_t side, double step) const {
    if (!sides[0].tokens || !sides[1].tokens)
        return std::nullopt;
    return step * shareOf(countedDevices[side], *sides[side].tokens);
}

QString judgedBy(const PassMatching& passes, const TokenBasis& tokens, bool haveSteps) {
    const bool byPass = passes.stepsAreUnlike() || (!haveSteps && !passes.isEmpty());
    return byPass ? "pass" : tokens.scale ? "token" : haveSteps ? "step" : "call";
}

TokenBasis tokenBasisOf(const std::array<Side, 2>& sides, const PassMatching& passes, const GivenTokens& given) {
    TokenBasis basis;
    auto& [before, after] = basis.sides;
    for (std::size_t side = 0; side < 2; ++side)
        basis.sides[side].devices = devicesOfJob(sides[side].data.profile());
    const bool isGiven = given[0] || given[1];
    // A prefill's token and a decode's are not the same work, so passes of several kinds meet their like instead.
    const bool mixesPasses = passes.kinds().size() > 1;
    if (!sides[0].hasSteps() || !sides[1].hasSteps() || passes.stepsAreUnlike() || (mixesPasses && !isGiven)) {
        if (isGiven)
            basis.notes.push_back(Text::tr("The given tokens are not used, since there are no comparable steps."));
        return basis;
    }

    std::array<std::optional<StepTokens>, 2> found;
    for (std::size_t side = 0; side < 2; ++side)
        if (!given[side])
            found[side] = stepTokensOf(sides[side].data, sides[side].filter.steps);
    alignOnSharedReplicas(sides, found);
    bool isExtrapolated = false;
    for (std::size_t side = 0; side < 2; ++side) {
        TokenBasis::Load& load = basis.sides[side];
        readLoadOfRank(sides[side], load);
        load.tokens = given[side];
        if (const std::optional<StepTokens>& own = found[side]) {
            load.tokens = own->tokens;
            isExtrapolated = isExtrapolated || own->isExtrapolated;
        }
    }
    if (!before.tokens || !after.tokens) {
        if (isGiven || differNoticeably(before.tokensOfRank, after.tokensOfRank) ||
            differNoticeably(before.microbatches, after.microbatches))
            basis.notes.push_back(Text::tr("The steps may differ in their work, but one side has no token count for "
                                           "the whole job. Give --tokens to compare time per token."));
        return basis;
    }

    const bool knowsDevices = before.devices && after.devices;
    if (knowsDevices)
        basis.countedDevices = {*before.devices, *after.devices};
    else
        basis.countedDevices.fill(
            before.devices.value_or(after.devices.value_or(std::ssize(sides[1].data.profile().ranks))));
    // One number for both sides is the user's way to have the step judged as it is.
    const bool spreadsOtherwise = basis.countedDevices[0] != basis.countedDevices[1] && !(given[0] && given[1]);
    if (!differNoticeably(before.tokens, after.tokens) && !spreadsOtherwise)
        return basis;
    basis.scale = shareOf(*after.tokens, basis.countedDevices[1]) / shareOf(*before.tokens, basis.countedDevices[0]);
    if (!knowsDevices)
        basis.notes.push_back(
            Text::tr("One side does not record its number of devices, so both are assumed to have %1.")
                .arg(basis.countedDevices[0]));
    if (isExtrapolated)
        basis.notes.push_back(
            Text::tr("Replicas that were not captured are assumed to have the mean tokens of the others."));
    return basis;
}

} // namespace npulens
