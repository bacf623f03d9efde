#pragma once

#include "core/import/trace/trace_part.h"

namespace npulens {

/// The lane on which msprof of 2023 draws whole communication operators.
inline constexpr std::string_view oldCommunicationLane = "Communication Kernel";

/// Makes tasks of the slices on that lane. They have no arguments, and the names of MindSpore's graph.
void takeOldCommunication(std::vector<TracePart>& parts, StringPool& strings);

/// One of MindSpore's threads passes an operator on to the next.
struct HostHandover {
    HostPoint from;
    HostPoint to;
};

/// Follows the handovers backwards, so that each task gets the operator that Python called.
void followHandovers(const std::vector<HostHandover>& handovers, LaunchEvents& events);

} // namespace npulens
