#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The verdict on slow ranks and links, with the tables behind it.
Analysis clusterAnalysis();

} // namespace npulens
