#pragma once

#include "core/advisor/advisor.h"

namespace npulens {

// These two are about the design of a job, and blame no device.

/// "stage-imbalance": a pipeline stage with more work than the others. It must run after the checks whose findings can
/// make a stage heavy, which it reads in `advice`.
void checkStageImbalance(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

/// "pipeline-bubble": too few micro-batches for the number of stages.
void checkPipelineBubble(const Dataset& data, const Filter& scope, const AdviceSettings& settings, Advice& advice);

} // namespace npulens
