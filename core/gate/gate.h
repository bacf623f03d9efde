#pragma once

#include "core/advisor/advisor.h"
#include "core/compare/matching.h"
#include "core/compare/setup_changes.h"
#include "core/gate/blind_spots.h"
#include "core/gate/standard.h"
#include "core/result/result.h"

#include <QJsonArray>
#include <QJsonObject>

namespace npulens {

class PassMatching;

struct GateCheck {
    QString kind; ///< docs/compare.md lists them.
    QString name;
    std::optional<double> value;
    std::optional<double> limit;
    bool passed = true;
    bool decides = true; ///< Otherwise it is only reported, or counts through the share of its kind that passes.
    Text detail;

    bool fails() const { return decides && !passed; }
};

struct OutputOptions {
    std::array<QString, 2> folders; ///< Empty: accuracy is not checked.
    QString dtype;
    bool onlyMoves = false;
};

struct GateOptions {
    Standard standard;
    QString device;
    OutputOptions outputs;
    AllowedSpots allowed;
    GivenTokens tokens;
};

struct GateResult {
    struct Unmatched {
        QString kind;
        QString name;
        bool isInBaseline = false;
    };

    QString standard;
    std::vector<GateCheck> checks;
    std::vector<NotRun> notRun;
    std::vector<Unmatched> unmatched;
    Table worstElements;
    std::optional<double> ratio; ///< Baseline time over candidate time, of the cases on both sides.
    std::vector<Text> notes;
    Diagnostics diagnostics;
    BlindSpots blindSpots;
    SetupChanges setup;
    TokenBasis tokens;
    QString judgedBy; ///< As in a Comparison; empty without profiles.

    bool checkedAnything() const { return std::ranges::any_of(checks, &GateCheck::decides); }
    /// Whether a deciding check failed.
    bool failed() const;
    /// Whether something was checked, no check failed, and no blind spot prevents a pass.
    bool passed() const { return checkedAnything() && !failed() && !blocksPass(blindSpots); }
    /// Adds a check `kind` that passes if at least `share` of the checks `ofKind` pass. If it does, the failures among
    /// those checks no longer fail the gate.
    void requireShare(const QString& ofKind, const QString& kind, double share);
};

/// Without sides, only the outputs are checked. Throws Error for an array that cannot be read.
GateResult gate(const std::array<Side, 2>* sides, const GateOptions& options, const AdviceSettings& settings);

/// Whether a figure reaches a limit. Rounding must not fail one that lies exactly on it.
inline bool reaches(double value, double limit) {
    return value >= limit * (1 - 1e-12);
}

void checkStep(const std::array<Side, 2>& sides, const Standard& standard, GateResult& result);
void checkPasses(const std::array<Side, 2>& sides, const PassMatching& matching, const Standard& standard,
                 GateResult& result);
void checkSpeed(const std::array<Side, 2>& sides, const PassMatching& passes, const GateOptions& options,
                GateResult& result);
void checkAccuracy(const GateOptions& options, GateResult& result);

Text gateVerdict(const GateResult& result);
/// The failures first.
Table gateTable(const GateResult& result);
Table unmatchedTable(const GateResult& result);
Value::List blindSpotRecords(const BlindSpots& spots);
Result gateResult(const GateResult& gate);

} // namespace npulens
