#include "core/compare/pass_changes.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/result/operator_tables.h"

#include <cmath>

namespace npulens {
namespace {

Text titleOfLikePasses(const LikePasses& kind) {
    return Text::list({servingPhaseTitle(kind.phase), kind.tokens ? Text::tr("Tokens: %1").arg(*kind.tokens) : Text()});
}

std::vector<Column> passChangeColumns(bool hasNoise) {
    using Audience = Column::Audience;
    using Kind = Column::Kind;
    const Text count = Text::tr("The number of complete passes.");
    const Text tail = Text::tr("The 99th percentile of that time.");
    std::vector<Column> columns{{"item", Text::tr("Item")},
                                {"status", Text::tr("Status"), Kind::Text, Audience::Programs},
                                phaseColumn(),
                                {"tokens", Text::tr("Tokens"), Kind::Count, Audience::Programs}};
    append(columns, timeChangeColumns({.showsNoise = hasNoise}));
    for (Column& column : std::span(columns).last(2))
        column.meaning = Text::tr("The mean time of a pass of that phase and size.");
    columns.insert(columns.end(),
                   {{"ratio", Text::tr("Candidate / baseline"), Kind::Number},
                    remarkColumn(),
                    {"baseline_p99_ns", Text::tr("Baseline p99"), Kind::Duration, Audience::All, tail},
                    {"candidate_p99_ns", Text::tr("Candidate p99"), Kind::Duration, Audience::All, tail},
                    {"baseline_calls", Text::tr("Baseline passes"), Kind::Count, Audience::All, count},
                    {"candidate_calls", Text::tr("Candidate passes"), Kind::Count, Audience::All, count}});
    return columns;
}

/// Passes that all differ in size can still be told apart by what a token costs.
Text describeTokensOfUnlikePasses(const PassMatching& matching, Phase phase) {
    std::array<ChosenPasses, 2> passes;
    for (const LikePasses& kind : matching.kinds())
        for (std::size_t side = 0; side < 2 && kind.phase == phase; ++side)
            append(passes[side], kind.sides[side]);
    if (passes[0].empty() || passes[1].empty())
        return {};
    const std::array<PassFigures, 2> figures = LikePasses{phase, std::nullopt, passes}.figures();
    if (!figures[0].tokensPerSecond || !figures[1].tokensPerSecond)
        return {};
    return Text::tr("%1: no passes match, and a token takes %2 in the baseline and %3 in the candidate.")
        .arg(servingPhaseTitle(phase))
        .arg(formatDuration(std::llround(1e9 / *figures[0].tokensPerSecond)))
        .arg(formatDuration(std::llround(1e9 / *figures[1].tokensPerSecond)));
}

} // namespace

Column phaseColumn() {
    return {"phase", Text::tr("Phase"), Column::Kind::Text, Column::Audience::Programs};
}

Cell phaseCell(Phase phase) {
    Cell cell;
    if (const std::optional<QString> key = servingPhaseKey(phase))
        cell = *key;
    return cell;
}

ChangeList passChanges(const PassMatching& matching) {
    ChangeList list{{Text::tr("Passes")}};
    std::vector<RowSubject> subjects;
    subjects.reserve(matching.kinds().size());
    bool hasNoise = false;
    for (const LikePasses& kind : matching.kinds()) {
        const std::size_t only = kind.sides[0].empty() ? 1 : 0;
        std::array<PassFigures, 2> figures;
        TimeChange time;
        if (const auto spreads = likeSpreadsOf({&kind, 1}, kind.phase)) {
            figures = kind.figures();
            time = TimeChange::of((*spreads)[0], (*spreads)[1], std::nullopt);
        } else {
            figures[only] = figuresOfPasses(kind.sides[only]);
            time.times[only] = figures[only].mean;
        }
        hasNoise = hasNoise || time.hasNoise();
        const QString status = kind.isOnBoth() ? "both" : only == 1 ? "added" : "removed";
        Row row{titleOfLikePasses(kind), status, phaseCell(kind.phase), optionalCell(kind.tokens)};
        append(row, time.cells(false));
        row.push_back(
            realCell(kind.isOnBoth() ? std::optional(shareOf(figures[1].mean, figures[0].mean)) : std::nullopt));
        row.emplace_back(kind.isOnBoth() ? time.remark() : only == 1 ? Text::tr("added") : Text::tr("removed"));
        for (std::size_t side = 0; side < 2; ++side)
            row.push_back(optionalCell(kind.sides[side].empty() ? std::nullopt : std::optional(figures[side].p99)));
        for (const ChosenPasses& passes : kind.sides)
            row.emplace_back(std::int64_t{std::ssize(passes)});
        list.table.rows.push_back(std::move(row));
        subjects.push_back({.title = titleOfLikePasses(kind), .phase = kind.phase, .tokens = kind.tokens});
    }
    list.table.columns = passChangeColumns(hasNoise);
    list.subjectOf = [subjects = std::move(subjects)](const std::array<Side, 2>&, std::size_t row) {
        return subjects[row];
    };
    return list;
}

std::vector<Text> describePassChanges(const PassMatching& matching) {
    std::vector<Text> sentences;
    for (const Phase phase : servingPhases) {
        const auto spreads = likeSpreadsOf(matching.kinds(), phase);
        if (!spreads) {
            sentences.push_back(describeTokensOfUnlikePasses(matching, phase));
            continue;
        }
        const double before = (*spreads)[0].mean;
        const Difference difference = differenceOf((*spreads)[0], (*spreads)[1]);
        const Ns change = std::llround(difference.change);
        sentences.push_back(Text::sentences({(change > 0   ? Text::tr("%1: a pass takes %2 longer (%3).")
                                              : change < 0 ? Text::tr("%1: a pass takes %2 less (%3).")
                                                           : Text::tr("%1: a pass takes as long as before."))
                                                 .arg(servingPhaseTitle(phase))
                                                 .arg(formatDuration(std::abs(change)))
                                                 .arg(formatShare(shareOf(std::abs(change), std::llround(before)))),
                                             describeNoise(difference, before)}));
    }
    std::array<std::int64_t, 2> alone{};
    for (const LikePasses& kind : matching.kinds())
        for (std::size_t side = 0; side < 2 && !kind.isOnBoth(); ++side)
            alone[side] += std::ssize(kind.sides[side]);
    if (alone[0] + alone[1] > 0)
        sentences.push_back(
            Text::tr(
                "Passes with no match in phase and size on the other side: %1 in the baseline and %2 in the candidate.")
                .arg(alone[0])
                .arg(alone[1]));
    if (matching.ignoresTokens())
        sentences.push_back(Text::tr("One side has no token counts, so passes are matched regardless of size."));
    return sentences;
}

} // namespace npulens
