#pragma once

#include "core/render/html.h"
#include "core/render/path_mask.h"
#include "core/result/flame_graph.h"

namespace npulens {

/// A line per path: its frames between semicolons, a space, and its own nanoseconds. Other flame graph tools read it.
QByteArray foldedStacks(const Dataset& data, const Flame& flame);
/// A file of its own.
QByteArray flameSvg(const Dataset& data, const Flame& flame, Language language, const PathMask& mask);
/// For the report, whose script zooms it, with the widest `mostBoxes`; and the number of those that it leaves out.
std::pair<Html, std::size_t> flameFigure(const Dataset& data, const Flame& flame, Language language,
                                         std::size_t mostBoxes, const PathMask& mask);

} // namespace npulens
