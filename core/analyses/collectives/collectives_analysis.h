#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// What communication costs on each rank, who arrives late for it, and which transfers stand out.
Analysis collectivesAnalysis();

} // namespace npulens
