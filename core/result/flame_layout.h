#pragma once

#include "core/result/flame_graph.h"

namespace npulens {

struct FlameBox {
    std::uint32_t node = 0;
    double left = 0;
    double width = 0;
};

/// `focus` and its ancestors span the width. Boxes narrower than `narrowest` are left out, with all below them.
std::vector<FlameBox> layOutFlame(const Flame& flame, std::uint32_t focus, double width, double narrowest);

Text flameTitle(const FlameOptions& options);
Text flameLabel(const Dataset& data, const Flame& flame, std::uint32_t node);
/// The whole name, and the figures.
Text flameDescription(const Dataset& data, const Flame& flame, std::uint32_t node);
/// 0xRRGGBB, light enough for dark text. The AI CPU's part of a box is drawn over it in that core's colour.
std::uint32_t flameColour(FlameFrame frame);
std::vector<std::pair<Text, std::uint32_t>> flameLegend(const Flame& flame);

/// Of a flame of device time: the same without the communication kernels and their time.
Flame withoutCommunication(const Flame& flame);

struct FlameMatches {
    std::vector<bool> ofNode;
    Ns total = 0; ///< Without counting a match below another.
};

/// Every word must occur in a frame, in any case.
FlameMatches searchFlame(const Dataset& data, const Flame& flame, const QString& words, Language language);

} // namespace npulens
