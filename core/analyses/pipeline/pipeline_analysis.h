#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// The stages of a pipeline, their micro-batches and their bubble.
Analysis pipelineAnalysis();

} // namespace npulens
