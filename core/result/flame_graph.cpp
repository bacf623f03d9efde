#include "core/result/flame_graph.h"

#include <algorithm>

namespace npulens {

Ns Flame::selfOf(std::uint32_t node) const {
    Ns self = nodes[node].total;
    for (const std::uint32_t child : nodes[node].children)
        self -= nodes[child].total;
    return self;
}

std::vector<FlameFrame> Flame::pathOf(std::uint32_t node) const {
    std::vector<FlameFrame> path(nodes[node].depth);
    for (; node != 0; node = nodes[node].parent)
        path[nodes[node].depth - 1] = nodes[node].frame;
    return path;
}

std::uint32_t Flame::find(const std::vector<FlameFrame>& path) const {
    std::uint32_t node = 0;
    for (const FlameFrame frame : path) {
        const auto child =
            std::ranges::find(nodes[node].children, frame, [this](std::uint32_t each) { return nodes[each].frame; });
        if (child == nodes[node].children.end())
            break;
        node = *child;
    }
    return node;
}

} // namespace npulens
