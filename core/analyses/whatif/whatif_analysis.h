#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The step as it would be after some changes, by replay.
Analysis whatIfAnalysis();

} // namespace npulens
