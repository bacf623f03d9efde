#pragma once

#include "core/analyses/needs.h"

namespace npulens {

/// As whatToCapture(), in the terms of the profiler that wrote this profile. A GPU's has none of Ascend's files.
Text whatToCaptureFor(const Profile& profile, Need need);

} // namespace npulens
