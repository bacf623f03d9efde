#pragma once

#include "core/compare/compare.h"

namespace npulens {

/// Runs the checks on both sides, and lists the findings that are new, fixed or on both.
Table findingChanges(const std::array<Side, 2>& sides, const AdviceSettings& settings, Progress& progress);

} // namespace npulens
