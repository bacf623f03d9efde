#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// What a profile holds, and where its time goes.
Analysis overviewAnalysis();

} // namespace npulens
