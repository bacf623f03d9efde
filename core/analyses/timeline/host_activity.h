#pragma once

#include "core/derive/dataset.h"
#include "core/model/timeline.h"
#include "core/result/table.h"

namespace npulens {

/// What the host's threads spent most of a stretch on: outermost operators and CANN calls, and innermost functions.
Table hostActivityTable(const Dataset& data, const RankTimeline& timeline, TimeRange stretch);

} // namespace npulens
