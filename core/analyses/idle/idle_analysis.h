#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

/// Why the devices idle, and what their exposed communication waits for.
Analysis idleAnalysis();

} // namespace npulens
