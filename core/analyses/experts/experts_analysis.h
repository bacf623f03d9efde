#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// How evenly the experts are loaded, and what moving the tokens takes.
Analysis expertsAnalysis();

} // namespace npulens
