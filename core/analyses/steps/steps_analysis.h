#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The time of each step on each rank.
Analysis stepsAnalysis();

} // namespace npulens
