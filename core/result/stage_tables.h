#pragma once

#include "core/result/table.h"

namespace npulens {

struct StageLoads;

/// What the passes of each pipeline stage are made of. It has no rows unless every stage has passes.
Table stageWorkTable(const StageLoads& loads);

} // namespace npulens
