#pragma once

#include "core/advisor/rules/rules.h"
#include "core/base/diagnostic.h"

namespace npulens {

/// As loadRules(), but a file or path with a mistake is left out whole, and the mistake goes to `problems`.
Rules loadSoundRules(const QStringList& paths, Diagnostics& problems, const QStringList& skipped = {});

} // namespace npulens
