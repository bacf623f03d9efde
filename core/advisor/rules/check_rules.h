#pragma once

#include "core/advisor/rules/rule_node.h"
#include "core/advisor/rules/rules.h"

namespace npulens {

inline const QStringList commonCheckKeys{"mute", "category", "code", "url", "accept", "optional"};

/// Reads one entry of `checks`, except for its texts and for the limits of checks that have their own readers. The
/// built-in files define which keys a check has. A user's file may change their values, or add a check that has a
/// `match`.
void addCheck(const QString& id, const RuleNode& node, bool isBuiltIn, Rules& rules);

} // namespace npulens
