#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The model as a tree, its typical layers, and the time of each layer.
Analysis layersAnalysis();

} // namespace npulens
