#pragma once

#include "core/import/assemble/launch_routes.h"
#include "core/import/assemble/task_match.h"

namespace npulens {

/// Keeps, in little space, what checks need of a rank's events once the join is done with them.
Activity makeActivity(LaunchEvents& events, LaunchJoin& join, const LaunchRoutes& routes, const TaskMatch& match,
                      const StringPool& strings);

} // namespace npulens
