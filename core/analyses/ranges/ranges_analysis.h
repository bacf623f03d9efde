#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The time of MSTX and record_function ranges, by name and rank.
Analysis rangesAnalysis();

} // namespace npulens
