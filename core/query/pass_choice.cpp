#include "core/query/pass_choice.h"

#include "core/base/statistics.h"
#include "core/derive/structure/structure.h"

#include <numeric>

namespace npulens {

ChosenPasses choosePasses(const Profile& profile, const Filter& filter) {
    ChosenPasses chosen;
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        if (!filter.hasRank(rank.id))
            continue;
        const std::vector<ServingPass>& passes = servingPassesOf(profile, index);
        for (std::uint32_t number = 0; number < passes.size(); ++number) {
            const ServingPass& pass = passes[number];
            const Ns middle = pass.span.start + pass.span.length() / 2;
            if (rank.range ? rank.range->overlaps(middle, middle) : filter.hasStep(pass.step))
                chosen.push_back({index, number, &pass});
        }
    }
    return chosen;
}

ChosenPasses wholePasses(ChosenPasses passes) {
    std::erase_if(passes, [](ChosenPass pass) { return pass->isCut; });
    return passes;
}

ChosenPasses passesOfPhase(ChosenPasses passes, Phase phase) {
    std::erase_if(passes, [phase](ChosenPass pass) { return pass->batch.phase != phase; });
    return passes;
}

PassFigures figuresOfPasses(const ChosenPasses& passes, bool ownTimes) {
    PassFigures figures;
    figures.isWholeTime =
        !ownTimes && std::ranges::any_of(passes, [](ChosenPass pass) { return pass->hasWholeTime(); });
    Ns device = 0;
    double tokens = 0;
    std::int64_t withTokens = 0;
    Ns timeOfTokens = 0;
    for (const ChosenPass pass : passes) {
        if (figures.isWholeTime && !pass->hasWholeTime())
            continue;
        const Ns time = figures.times.emplace_back(figures.isWholeTime ? pass->time() : pass->ownTime());
        device += pass->device;
        if (pass->batch.tokens) {
            tokens += static_cast<double>(*pass->batch.tokens);
            timeOfTokens += time;
            ++withTokens;
        }
    }
    const std::int64_t count = std::ssize(figures.times);
    std::vector<Ns> reordered = figures.times;
    figures.median = interpolatedPercentile(reordered, 50);
    figures.p99 = interpolatedPercentile(reordered, 99);
    figures.mean = (std::accumulate(reordered.begin(), reordered.end(), Ns{0}) + count / 2) / count;
    figures.meanDevice = (device + count / 2) / count;
    if (timeOfTokens > 0) {
        figures.meanTokens = tokens / static_cast<double>(withTokens);
        figures.tokensPerSecond = tokens / static_cast<double>(timeOfTokens) * 1e9;
    }
    return figures;
}

std::optional<QString> servingPhaseKey(Phase phase) {
    return isServingPhase(phase) ? std::optional(QString::fromUtf8(bytesOf(phaseName(phase)))) : std::nullopt;
}

Text servingPhaseTitle(Phase phase) {
    return isServingPhase(phase) ? phaseTitle(phase) : Text::tr("Unknown kind");
}

} // namespace npulens
