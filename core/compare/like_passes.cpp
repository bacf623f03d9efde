#include "core/compare/like_passes.h"

#include "core/base/format.h"

namespace npulens {
namespace {

bool stepsArePassesOn(const Side& side, const ChosenPasses& passes) {
    return !side.hasSteps() || side.data.profile().hasFoundSteps || std::ssize(passes) < 2 * side.stepCount();
}

Text titleOfLikePasses(const LikePasses& kind) {
    return Text::list({servingPhaseTitle(kind.phase), kind.tokens ? Text::tr("Tokens: %1").arg(*kind.tokens) : Text()});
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
    for (auto& [key, kind] : kinds) {
        for (std::size_t side = 0; side < 2; ++side)
            for (const ChosenPass pass : kind.sides[side])
                m_places[side].push_back({pass.rank, pass->firstRow, pass->endRow, pass.number, m_kinds.size()});
        m_kinds.push_back(std::move(kind));
    }
    for (std::vector<Place>& places : m_places)
        std::ranges::sort(places, {}, [](const Place& place) { return std::pair(place.rank, place.firstRow); });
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

Table passChangeTable(const PassMatching& matching) {
    using Audience = Column::Audience;
    using Kind = Column::Kind;
    const Text count = Text::tr("The number of whole passes.");
    const Text mean = Text::tr("The mean time of a pass of that phase and size.");
    const Text tail = Text::tr("The 99th percentile of that time.");
    Table table{Text::tr("Passes"),
                {{"item", Text::tr("Item")},
                 {"status", Text::tr("Status"), Kind::Text, Audience::Programs},
                 {"phase", Text::tr("Phase"), Kind::Text, Audience::Programs},
                 {"tokens", Text::tr("Tokens"), Kind::Count, Audience::Programs},
                 {"change_ns", Text::tr("Change"), Kind::Change},
                 {"baseline_ns", Text::tr("Baseline"), Kind::Duration, Audience::All, mean},
                 {"candidate_ns", Text::tr("Candidate"), Kind::Duration, Audience::All, mean},
                 {"ratio", Text::tr("Candidate / baseline"), Kind::Number},
                 {"baseline_p99_ns", Text::tr("Baseline p99"), Kind::Duration, Audience::All, tail},
                 {"candidate_p99_ns", Text::tr("Candidate p99"), Kind::Duration, Audience::All, tail},
                 {"baseline_calls", Text::tr("Baseline passes"), Kind::Count, Audience::All, count},
                 {"candidate_calls", Text::tr("Candidate passes"), Kind::Count, Audience::All, count}}};
    for (const LikePasses& kind : matching.kinds()) {
        const std::size_t only = kind.sides[0].empty() ? 1 : 0;
        std::array<PassFigures, 2> figures;
        if (kind.isOnBoth())
            figures = kind.figures();
        else
            figures[only] = figuresOfPasses(kind.sides[only]);
        const auto cell = [&](std::size_t side, Ns PassFigures::*figure) {
            return kind.sides[side].empty() ? Cell() : Cell(figures[side].*figure);
        };
        const std::optional<QString> phase = servingPhaseKey(kind.phase);
        table.rows.push_back({titleOfLikePasses(kind),
                              QString(kind.isOnBoth() ? "both"
                                      : only == 1     ? "added"
                                                      : "removed"),
                              phase ? Cell(*phase) : Cell(), optionalCell(kind.tokens),
                              kind.isOnBoth() ? Cell(figures[1].mean - figures[0].mean) : Cell(),
                              cell(0, &PassFigures::mean), cell(1, &PassFigures::mean),
                              kind.isOnBoth() ? Cell(shareOf(figures[1].mean, figures[0].mean)) : Cell(),
                              cell(0, &PassFigures::p99), cell(1, &PassFigures::p99),
                              std::int64_t{std::ssize(kind.sides[0])}, std::int64_t{std::ssize(kind.sides[1])}});
    }
    return table;
}

std::vector<Text> describePassChanges(const PassMatching& matching) {
    std::vector<Text> sentences;
    for (const Phase phase : servingPhases) {
        if (const std::optional<PhaseTimes> like = likeTimesOf(matching, phase)) {
            const Ns change = std::llround(like->after - like->before);
            sentences.push_back((change > 0   ? Text::tr("%1: a pass takes %2 longer (%3).")
                                 : change < 0 ? Text::tr("%1: a pass takes %2 less (%3).")
                                              : Text::tr("%1: a pass takes as long as before."))
                                    .arg(servingPhaseTitle(phase))
                                    .arg(formatDuration(std::abs(change)))
                                    .arg(formatShare(std::abs(like->after - like->before) / like->before)));
        }
    }
    std::array<std::int64_t, 2> alone{};
    for (const LikePasses& kind : matching.kinds())
        for (std::size_t side = 0; side < 2 && !kind.isOnBoth(); ++side)
            alone[side] += std::ssize(kind.sides[side]);
    if (alone[0] + alone[1] > 0)
        sentences.push_back(Text::tr("Passes without one of their phase and size on the other side: %1 in the baseline "
                                     "and %2 in the candidate.")
                                .arg(alone[0])
                                .arg(alone[1]));
    if (matching.ignoresTokens())
        sentences.push_back(Text::tr("One side does not tell its tokens, so passes of any size are taken as alike."));
    return sentences;
}

} // namespace npulens
