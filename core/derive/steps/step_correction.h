#pragma once

#include "core/model/profile.h"

namespace npulens {

/// The profiler's step table counts schedulers and kernels that communicate as compute. This moves their time to where
/// it belongs. The columns of Rank::profilerSteps stay as they were written.
void correctRecordedSteps(Profile& profile);

} // namespace npulens
