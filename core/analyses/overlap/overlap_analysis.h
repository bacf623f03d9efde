#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// How much communication compute hides, by role.
Analysis overlapAnalysis();

} // namespace npulens
