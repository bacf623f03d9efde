#pragma once

#include "core/advisor/rules/rule_node.h"
#include "core/model/work_rules.h"

namespace npulens {

/// Lays the `work` of a rule file over `rules`.
void addWorkRules(const RuleNode& node, WorkRules& rules);

} // namespace npulens
