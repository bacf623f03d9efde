#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The chain of work and transfers that sets the length of a step.
Analysis pathAnalysis();

} // namespace npulens
