#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// A row for each kernel, with every column of the capture.
Analysis kernelsAnalysis();

} // namespace npulens
