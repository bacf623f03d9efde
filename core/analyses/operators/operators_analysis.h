#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// Kernels in groups, by falling total.
Analysis operatorsAnalysis();

} // namespace npulens
