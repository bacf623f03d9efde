#pragma once

#include "core/advisor/rules/rules.h"
#include "core/compare/token_basis.h"

namespace npulens {

/// How the two jobs, and their profilers, were set up differently.
struct SetupChanges {
    enum class Kind : std::uint8_t {
        Job,
        Model,      ///< The two jobs do not compute the same thing.
        Profiler,   ///< It changes what profiling costs.
        Incidental, ///< Such as which steps were captured.
    };
    struct Item {
        QString key;
        Text title;
        std::array<Cell, 2> values; ///< Missing where it is not set.
        Kind kind = Kind::Job;
        bool isPrivate = false; ///< Its values may be secrets.
    };

    std::vector<Item> items;     ///< The weightiest first.
    std::vector<Text> onOneSide; ///< What only one side records.

    bool differsIn(Kind kind) const { return std::ranges::count(items, kind, &Item::kind) > 0; }
};

/// Whether that option of the profiler can change the times that it measures.
bool affectsTimes(const QString& profilerOption);

SetupChanges setupChangesOf(const std::array<Side, 2>& sides, const TokenBasis& tokens, const Rules& rules);

enum class PrivateValues : std::uint8_t { Hidden, Shown };
/// Any output that may be sent to other people must keep the private values hidden.
Table setupTable(const SetupChanges& changes, PrivateValues values = PrivateValues::Hidden);
/// One sentence, without private values. Empty if nothing differs that could matter.
Text describeSetup(const SetupChanges& changes, const TokenBasis& tokens);
Text describeUnrecordedSetup(const SetupChanges& changes);

} // namespace npulens
