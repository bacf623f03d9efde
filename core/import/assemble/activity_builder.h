#pragma once

#include "core/import/assemble/launch_routes.h"
#include "core/import/assemble/task_match.h"

namespace npulens {

/// Once kernels are joined to their stacks, this stores in compact tables the events of a rank that checks still need.
Activity makeActivity(LaunchEvents& events, LaunchJoin& join, const LaunchRoutes& routes, const TaskMatch& match,
                      const StringPool& strings);

} // namespace npulens
