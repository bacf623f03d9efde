#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The ranks by their parallel dimensions or hosts, coloured by a figure.
Analysis layoutAnalysis();

} // namespace npulens
