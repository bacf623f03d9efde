#pragma once

#include "core/io/sink.h"
#include "core/result/table.h"

namespace npulens {

/// Aligned for a terminal of `width` cells, where a Chinese character takes two. A width of 0 sets no limit.
/// To fit, titles and long cells wrap, very long cells are cut, and a table of too many columns is printed in parts.
/// Numbers are never cut. Returns whether a cell was cut.
bool writePlainText(const Table& table, Language language, int width, const Sink& sink);

} // namespace npulens
