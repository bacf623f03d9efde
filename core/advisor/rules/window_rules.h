#pragma once

#include "core/advisor/rules/rule_draft.h"

#include <functional>

// What the user changes in the window is kept in a rule file among the personal ones. Once that file is edited by hand
// it is the user's, and the window begins another.
namespace npulens {

/// The rule files that the window has written, oldest first. The window applies them again after all other files, so
/// that a change made in the window always takes effect.
QStringList windowRuleFiles();
/// The file that takes the next change. It need not exist.
QString currentWindowRuleFile();
/// What that file holds.
RuleDraft windowRules();

/// Reads that file, changes it and writes it, while no other window can. Nothing is written if the rules would then not
/// load together with the files `added`. Throws Error.
void changeWindowRules(const QStringList& added, const std::function<void(RuleDraft&)>& change);
/// Throws Error rather than replace a file that the user wrote or edited.
void saveCopyOfWindowRules(const QString& path);

} // namespace npulens
