#pragma once

#include "core/advisor/rules/rule_node.h"
#include "core/advisor/rules/rules.h"

namespace npulens {

/// Whether this is an aicpu_rules.yaml of msprof-analyze.
bool isVendorRuleFile(const RuleNode& root);

/// Its texts replace ours, its dtype tables replace ours for the versions that they name, and its guides are added.
void addVendorRules(const RuleNode& root, std::optional<Language> language, Rules& rules);

} // namespace npulens
