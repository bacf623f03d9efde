#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// Host operators and runtime calls by their own time.
Analysis hostAnalysis();

} // namespace npulens
