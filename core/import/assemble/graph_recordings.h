#pragma once

#include "core/import/assemble/operator_shapes.h"
#include "core/io/read_context.h"
#include "core/model/profile.h"

namespace npulens {

/// What the host knew of a kernel when it put it into a graph.
struct GraphNode {
    StringId kernel = StringId::None; ///< CUDA's traces and CANN's databases do not name it.
    StringId hostOperator = StringId::None;
    StringId frameworkOperator = StringId::None;
    StackId stack = StackId::None;
    StackOrigin origin{};
    StackId modules = StackId::None;
    OperatorInputs inputs{};
    std::uint32_t call = 0; ///< The same for the nodes of one operator's call, from 1 in each graph; 0 without one.
};

struct GraphRecording {
    std::vector<GraphNode> nodes;       ///< In launch order.
    std::optional<std::int64_t> tokens; ///< Where a range such as "capture_32_FULL" tells the graph's size.
};

/// The graphs whose whole construction that rank's trace or database holds. Its texts and stacks go into `context`.
std::vector<GraphRecording> readGraphRecordings(const Rank& rank, ReadContext context);

} // namespace npulens
