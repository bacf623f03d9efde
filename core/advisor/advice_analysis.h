#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The findings of all checks.
Analysis adviceAnalysis();

} // namespace npulens
