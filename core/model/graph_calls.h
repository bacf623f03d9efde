#pragma once

#include <string_view>

// The runtime calls that replay and change graphs, in CANN, CUDA and HIP.
namespace npulens {

inline bool launchesGraph(std::string_view call) {
    return call.find("GraphLaunch") != std::string_view::npos || call.starts_with("aclmdlRIExecute") ||
           call.starts_with("aclmdlExecute");
}

inline bool updatesGraph(std::string_view call) {
    return call.starts_with("aclmdlRICaptureTaskUpdate") || call.find("GraphExecUpdate") != std::string_view::npos ||
           (call.find("GraphExec") != std::string_view::npos && call.find("SetParams") != std::string_view::npos);
}

} // namespace npulens
