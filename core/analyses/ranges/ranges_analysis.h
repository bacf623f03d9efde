#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The time of MSTX ranges, by name and rank.
Analysis rangesAnalysis();

} // namespace npulens
