#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// How far each rank is from its chip's peak, and where the rest of its step goes.
Analysis efficiencyAnalysis();

} // namespace npulens
