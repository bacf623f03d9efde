#pragma once

#include "core/advisor/rules/rule_node.h"
#include "core/advisor/rules/rules.h"

namespace npulens {

Validity readValidity(const RuleNode& node);

/// Reads one entry of `remedies`, but for its texts. An id that is known changes that remedy.
void addRemedy(const QString& id, const RuleNode& node, Rules& rules);
/// Throws Error if an entry of `remedies` excludes one that does not exist.
void checkExclusions(const RuleNode& remedies, const Rules& rules);

} // namespace npulens
