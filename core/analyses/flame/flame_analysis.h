#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// Time by the stack that led to it.
Analysis flameAnalysis();

} // namespace npulens
