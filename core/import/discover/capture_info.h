#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// Fills in the rank, device, time and versions of a capture whose files are chosen. A description that cannot be read
/// becomes a diagnostic.
void describeCapture(Capture& capture);
/// Where the profiler recorded no end, takes the time and the world's size from the measurements themselves.
void measureTime(Capture& capture);

} // namespace npulens
