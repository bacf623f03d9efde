#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// Each rank's peak, and the blocks that make it up.
Analysis memoryAnalysis();

} // namespace npulens
