#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/row_subject.h"
#include "core/compare/setup_changes.h"
#include "core/result/result.h"

namespace npulens {

/// How a candidate differs from a baseline. Times are per rank and step or, where either has no steps, per call. Where
/// serving passes of several kinds are compared, they are per pass.
struct Comparison {
    /// A row of one of the tables.
    struct RowRef {
        Table Comparison::*table = nullptr;
        std::size_t row = 0;

        bool operator==(const RowRef&) const = default;
    };

    bool isPerStep = true;
    QString judgedBy;                  ///< "step", "token", "pass" or "call", as in JSON.
    std::optional<bool> isWithinNoise; ///< Of what it is judged by; empty if that cannot be told.
    std::optional<Ns> noise;           ///< Of the step.
    /// The device time of a token on each side, where both tell their tokens.
    std::array<std::optional<double>, 2> timesOfToken;
    std::vector<Text> summary;
    std::vector<Text> notes;
    SetupChanges setupChanges; ///< With private values, which `setup` hides.
    Table setup;
    Table step;
    Table largest; ///< Among kernels, communication, copies and idle time.
    Table kernels; ///< Sorted by the size of the change, as are the next two.
    Table hostOperators;
    Table communication;
    Table copies; ///< The time for which the device waits for copies.
    Table passes; ///< Without rows unless both sides serve.
    Table memory;
    Table memoryOperators;
    Table findings;
    Table ranks; ///< Like `links`, it has rows only if both sides have several ranks.
    Table links;
    std::shared_ptr<const Picture> linkPicture; ///< May be null.
    std::vector<RowRef> largestRows;            ///< Where each row of `largest` is from.
    std::vector<std::pair<Table Comparison::*, SubjectOfRow>> subjects;
    BarChart stepChart;
    BarChart largestChart;
    Diagnostics diagnostics;

    /// What a row is about. `sides` must be the sides that were compared. Empty for a table whose rows lead nowhere.
    std::optional<RowSubject> subjectOf(const std::array<Side, 2>& sides, RowRef row) const;
};

/// With `progress` it may throw Cancelled. `tokens` stand in for those that the captures show.
Comparison compare(const std::array<Side, 2>& sides, const std::vector<GroupKey>& keys, const AdviceSettings& settings,
                   Progress* progress = nullptr, const GivenTokens& tokens = {});

/// The timelines of the largest change take a pass over a step's kernels, and only HTML can show them.
Result comparisonResult(const std::array<Side, 2>& sides, const Comparison& comparison, bool withTimelines = true);

/// Empty if the capture records none.
QString dateOfCapture(const Profile& profile);
/// Each profile's name and date, its run, ranks and steps if some are chosen, and as much of their paths as it takes to
/// tell them apart.
std::array<Text, 2> sideTitles(const std::array<Side, 2>& sides);
/// The two sides' own, the baseline's first, without repeats.
Diagnostics diagnosticsOf(const std::array<Side, 2>& sides);
/// Among ranks of one stage, the two that differ most in a part of the step: the fast one, then the slow one.
std::optional<std::pair<std::int64_t, std::int64_t>> extremeRanks(const Profile& profile, const Filter& scope,
                                                                  Ns StepTime::*part);

} // namespace npulens
