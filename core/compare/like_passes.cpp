#include "core/compare/like_passes.h"

#include <cmath>

namespace npulens {
namespace {

bool stepsArePassesOn(const Side& side, const ChosenPasses& passes) {
    return !side.hasSteps() || side.data.profile().hasFoundSteps || std::ssize(passes) < 2 * side.stepCount();
}

/// The ranks of an engine run a pass together, so passes of one number are one measurement.
Spread spreadOfPasses(const ChosenPasses& passes, bool isWholeTime, std::size_t side, const PassFigure& figure) {
    std::map<std::uint32_t, std::pair<Ns, std::int64_t>> ofNumber;
    Ns total = 0;
    std::int64_t count = 0;
    for (const ChosenPass pass : passes) {
        if (isWholeTime && !pass->hasWholeTime())
            continue;
        const Ns time = isWholeTime ? pass->time() : pass->ownTime();
        const Ns value = figure ? figure(side, pass, time) : time;
        ofNumber[pass.number].first += value;
        ++ofNumber[pass.number].second;
        total += value;
        ++count;
    }
    std::vector<double> values;
    values.reserve(ofNumber.size());
    for (const auto& [number, sum] : ofNumber)
        values.push_back(shareOf(sum.first, sum.second));
    Spread spread = spreadOfValues(values);
    spread.mean = shareOf(total, count);
    return spread;
}

} // namespace

QString LikePasses::name() const {
    return servingPhaseKey(phase).value_or("pass") + (tokens ? QString(", %1 tokens").arg(*tokens) : QString());
}

std::array<PassFigures, 2> LikePasses::figures() const {
    std::array both{figuresOfPasses(sides[0]), figuresOfPasses(sides[1])};
    if (both[0].isWholeTime != both[1].isWholeTime)
        both = {figuresOfPasses(sides[0], true), figuresOfPasses(sides[1], true)};
    return both;
}

PassMatching::PassMatching(const std::array<Side, 2>& sides) {
    std::array<ChosenPasses, 2> passes;
    std::array<bool, 2> tellsTokens{};
    for (std::size_t side = 0; side < 2; ++side) {
        passes[side] = wholePasses(choosePasses(sides[side].data.profile(), sides[side].filter));
        if (passes[side].empty())
            return;
        tellsTokens[side] =
            std::ranges::any_of(passes[side], [](ChosenPass pass) { return pass->batch.tokens.has_value(); });
    }
    m_ignoresTokens = tellsTokens[0] != tellsTokens[1];
    m_stepsArePasses = stepsArePassesOn(sides[0], passes[0]) || stepsArePassesOn(sides[1], passes[1]);
    std::map<std::pair<std::ptrdiff_t, std::optional<std::int64_t>>, LikePasses> kinds;
    for (std::size_t side = 0; side < 2; ++side) {
        for (const ChosenPass pass : passes[side]) {
            const Phase phase = pass->batch.phase;
            const std::optional<std::int64_t> tokens = m_ignoresTokens ? std::nullopt : pass->batch.tokens;
            const std::ptrdiff_t order = std::ranges::find(servingPhases, phase) - servingPhases.begin();
            kinds.try_emplace({order, tokens}, LikePasses{phase, tokens}).first->second.sides[side].push_back(pass);
        }
    }
    m_kinds.reserve(kinds.size());
    for (auto& [key, kind] : kinds)
        m_kinds.push_back(std::move(kind));
    placePassesOn(0);
    placePassesOn(1);
}

void PassMatching::placePassesOn(std::size_t side) {
    Samples& samples = m_samples[side];
    const std::vector<double> weights = weightsOn(side);
    std::map<Phase, std::pair<std::int64_t, std::int64_t>> countAndFreedom;
    for (std::size_t kind = 0; kind < m_kinds.size(); ++kind) {
        const ChosenPasses& passes = m_kinds[kind].sides[side];
        std::map<std::uint32_t, std::size_t> sampleOfNumber;
        for (const ChosenPass pass : passes)
            sampleOfNumber.emplace(pass.number, 0);
        for (auto& [number, sample] : sampleOfNumber) {
            sample = samples.all.size();
            samples.all.push_back({kind, 0, number});
        }
        for (const ChosenPass pass : passes) {
            const std::size_t sample = sampleOfNumber[pass.number];
            ++samples.all[sample].ranks;
            m_places[side].push_back({pass.rank, pass->firstRow, pass->endRow, pass.number, kind, sample});
        }
        const bool counts = weights[kind] > 0 && !passes.empty();
        samples.strata.push_back({std::ssize(sampleOfNumber), counts ? 1 / weights[kind] : 0, m_kinds[kind].phase});
        if (counts) {
            countAndFreedom[m_kinds[kind].phase].first += std::ssize(sampleOfNumber);
            countAndFreedom[m_kinds[kind].phase].second += std::ssize(sampleOfNumber) - 1;
        }
    }
    for (Samples::Stratum& stratum : samples.strata)
        std::tie(stratum.countInMean, stratum.freedomInMean) = countAndFreedom[stratum.phase];
    std::ranges::sort(m_places[side], {}, [](const Place& place) { return std::pair(place.rank, place.firstRow); });
}

std::optional<std::size_t> PassMatching::sampleAt(std::size_t side, std::uint32_t rank, std::uint32_t row) const {
    const Place* place = placeOf(side, rank, row);
    return place != nullptr && m_samples[side].stratumOf(place->sample).divisor > 0 ? std::optional(place->sample)
                                                                                    : std::nullopt;
}

Phase PassMatching::phaseOf(std::size_t side, const Dataset& data, KernelRef ref) const {
    const std::optional<std::size_t> sample = sampleOf(side, data, ref);
    return sample ? m_samples[side].stratumOf(*sample).phase : Phase::Unknown;
}

Text PassMatching::inPhase(const Text& label, Phase phase) const {
    return hasSeveralPhases() ? Text::list({label, servingPhaseTitle(phase)}) : label;
}

PassClock PassMatching::hostClockOf(std::size_t side, const Profile& profile, std::uint32_t rank) const {
    const KernelTable& kernels = profile.wholeJob().ranks[rank].kernels;
    PassClock clock;
    Ns latest = 0;
    for (const ServingPass& pass : servingPassesOf(profile, rank)) {
        Ns first = pass.span.start;
        for (std::uint32_t row = pass.firstRow; row < pass.endRow; ++row)
            if (const Ns called = kernels.callTime[row] >= 0 ? kernels.callTime[row] : kernels.launchTime[row];
                called > latest)
                first = std::min(first, called);
        latest = std::max(latest, first);
        clock.starts.emplace_back(latest, sampleAt(side, rank, pass.firstRow));
    }
    return clock;
}

PassClock PassMatching::deviceClockOf(std::size_t side, const Profile& profile, std::uint32_t rank) const {
    PassClock clock;
    for (const ServingPass& pass : servingPassesOf(profile, rank))
        clock.starts.emplace_back(pass.span.start, sampleAt(side, rank, pass.firstRow));
    return clock;
}

std::optional<std::size_t> PassClock::sampleAt(Ns time) const {
    const auto next = std::ranges::upper_bound(starts, time, {}, [](const auto& start) { return start.first; });
    return next != starts.begin() ? std::prev(next)->second : std::nullopt;
}

const PassMatching::Place* PassMatching::placeOf(std::size_t side, std::uint32_t rank, std::uint32_t row) const {
    const auto next = std::ranges::upper_bound(m_places[side], std::pair(rank, row), {}, [](const Place& place) {
        return std::pair(place.rank, place.firstRow);
    });
    if (next == m_places[side].begin())
        return nullptr;
    const Place& place = *std::prev(next);
    return place.rank == rank && row < place.endRow ? &place : nullptr;
}

std::vector<double> PassMatching::weightsOn(std::size_t side) const {
    std::map<Phase, std::int64_t> alike;
    std::map<Phase, std::int64_t> own;
    for (const LikePasses& kind : m_kinds) {
        alike[kind.phase] += kind.isOnBoth() ? std::ssize(kind.sides[1]) : 0;
        own[kind.phase] += std::ssize(kind.sides[side]);
    }
    std::vector<double> weights;
    weights.reserve(m_kinds.size());
    for (const LikePasses& kind : m_kinds)
        weights.push_back(alike[kind.phase] == 0 ? shareOf(1, own[kind.phase])
                          : kind.isOnBoth()
                              ? shareOf(std::ssize(kind.sides[1]), alike[kind.phase] * std::ssize(kind.sides[side]))
                              : 0);
    return weights;
}

std::optional<PhaseTimes> likeTimesOf(const PassMatching& matching, Phase phase,
                                      std::optional<std::array<std::uint32_t, 2>> ranks) {
    PhaseTimes like;
    std::array<Ns, 2> totals{};
    for (const LikePasses& all : matching.kinds()) {
        if (all.phase != phase)
            continue;
        LikePasses kind;
        for (std::size_t side = 0; side < 2; ++side) {
            const ChosenPasses& passes = all.sides[side];
            kind.sides[side].assign(
                ranks ? std::ranges::lower_bound(passes, (*ranks)[side], {}, &ChosenPass::rank) : passes.begin(),
                ranks ? std::ranges::upper_bound(passes, (*ranks)[side], {}, &ChosenPass::rank) : passes.end());
        }
        if (!kind.isOnBoth())
            continue;
        const std::array<PassFigures, 2> figures = kind.figures();
        if (figures[0].mean <= 0)
            continue;

        for (std::size_t side = 0; side < 2; ++side) {
            totals[side] += figures[side].mean * std::ssize(figures[1].times);
            for (const Ns time : figures[side].times)
                like.times[side].push_back(static_cast<double>(time) / static_cast<double>(figures[0].mean));
        }
    }
    if (like.times[1].empty())
        return std::nullopt;
    like.before = static_cast<double>(totals[0]) / static_cast<double>(like.times[1].size());
    like.after = static_cast<double>(totals[1]) / static_cast<double>(like.times[1].size());
    for (std::vector<double>& times : like.times)
        for (double& time : times)
            time *= like.before;
    return like;
}

std::optional<std::array<Spread, 2>> likeSpreadsOf(std::span<const LikePasses> kinds, Phase phase,
                                                   const PassFigure& figure) {
    std::array<Spread, 2> spreads;
    std::array<double, 2> squares{};
    double weights = 0;
    for (const LikePasses& kind : kinds) {
        if (kind.phase != phase || !kind.isOnBoth())
            continue;
        const std::array<PassFigures, 2> figures = kind.figures();
        const auto weight = static_cast<double>(figures[1].times.size());
        weights += weight;
        for (std::size_t side = 0; side < 2; ++side) {
            const Spread own = spreadOfPasses(kind.sides[side], figures[side].isWholeTime, side, figure);
            spreads[side].mean += weight * own.mean;
            spreads[side].count += own.count;
            spreads[side].freedom += own.freedom;
            squares[side] += own.deviation * own.deviation * static_cast<double>(own.freedom);
        }
    }
    if (weights <= 0)
        return std::nullopt;
    for (std::size_t side = 0; side < 2; ++side) {
        Spread& spread = spreads[side];
        spread.mean /= weights;
        spread.deviation = spread.freedom > 0 ? std::sqrt(squares[side] / static_cast<double>(spread.freedom)) : 0;
    }
    return spreads;
}

std::vector<PassPart> likePartsOf(const PassMatching& matching, const std::array<Side, 2>& sides, Phase phase) {
    const auto compute = [&sides](std::size_t side, ChosenPass pass, Ns) {
        const KernelTable& kernels = sides[side].data.profile().wholeJob().ranks[pass.rank].kernels;
        Coverage covered;
        for (std::uint32_t row = pass->firstRow; row < pass->endRow; ++row)
            if (kernels.role[row] == KernelRole::Compute && runsBeside(kernels, row, *pass.pass))
                covered.add(kernels.start[row], kernels.end(row));
        return std::min(covered.total(), pass->device);
    };
    const std::vector<std::tuple<QString, Text, PassFigure>> figures{
        {"total", Text::tr("Total"), {}},
        {"compute", Text::tr("Compute"), compute},
        {"exposed_communication", Text::tr("Exposed communication"),
         [&compute](std::size_t side, ChosenPass pass, Ns time) { return pass->device - compute(side, pass, time); }},
        {"idle", Text::tr("Idle"), [](std::size_t, ChosenPass pass, Ns time) { return time - pass->device; }}};
    std::vector<PassPart> parts;
    for (const auto& [key, title, figure] : figures)
        if (const auto spreads = likeSpreadsOf(matching.kinds(), phase, figure))
            parts.push_back({key, title, *spreads});
    return parts;
}

std::vector<GroupPair> splitByPhase(const PassMatching& matching, const std::array<Side, 2>& sides,
                                    const std::vector<GroupPair>& pairs) {
    std::vector<GroupPair> split;
    for (const GroupPair& pair : pairs) {
        std::map<Phase, GroupPair> ofPhase;
        for (std::size_t side = 0; side < 2; ++side)
            for (const KernelRef ref : pair.sides[side].kernels)
                if (const auto sample = matching.sampleOf(side, sides[side].data, ref))
                    ofPhase[matching.samplesOn(side).stratumOf(*sample).phase].sides[side].kernels.push_back(ref);
        for (auto& [phase, part] : ofPhase) {
            part.label = matching.inPhase(pair.label, phase);
            for (std::size_t side = 0; side < 2; ++side)
                part.sides[side].statistics = statisticsOf(sides[side].data, part.sides[side].kernels);
            split.push_back(std::move(part));
        }
    }
    return split;
}

} // namespace npulens
