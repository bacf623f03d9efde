#pragma once

#include "core/advisor/rules/rule_draft.h"

namespace npulens {

/// How a check ended, in a few words.
struct CheckOutcome {
    Text label;
    std::optional<Ns> lost;

    Text withSaving() const;
};

using CheckOutcomes = std::map<QString, CheckOutcome>;

CheckOutcomes outcomesOf(const Advice& advice, const Rules& rules);
/// A line for each check that ends otherwise than before.
Text describeChanges(const CheckOutcomes& before, const CheckOutcomes& now);
/// A row for each check, in the order of Rules::checks.
Table checkTable(const Rules& rules, const RuleDraft& changes, const CheckOutcomes& outcomes);
/// What concerns one check.
Advice adviceOnCheck(const Advice& advice, const QString& id);

} // namespace npulens
