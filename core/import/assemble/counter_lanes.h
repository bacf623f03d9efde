#pragma once

#include "core/import/assemble/launch_events.h"

namespace npulens {

/// A lane for each counter, by family and name. `shift` is added to their times.
std::vector<Lane> counterLanes(const std::vector<RecordedCounter>& counters, Ns shift, const StringPool& strings);

} // namespace npulens
