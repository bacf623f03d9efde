#pragma once

#include "core/advisor/rules/rule_node.h"
#include "core/advisor/rules/rules.h"

namespace npulens {

inline const QStringList commonCheckKeys{"mute", "category", "code", "url", "accept", "optional"};

/// Reads one entry of `checks`, but for its texts and for the limits of the checks that have their own readers. The
/// built-in files say which keys a check has; a user's may change those, or add a check that has a `match`.
void addCheck(const QString& id, const RuleNode& node, bool isBuiltIn, Rules& rules);

} // namespace npulens
