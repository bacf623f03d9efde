#pragma once

#include "core/advisor/rules/cann_version.h"
#include "core/import/assemble/load_options.h"

namespace npulens {

/// The options of npulens-cli that decide how any profile is read and judged, but for the rule files. Paths are
/// absolute.
QStringList readingWords(const LoadOptions& load, const std::optional<CannVersion>& version);

} // namespace npulens
