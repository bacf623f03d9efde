#pragma once

#include "core/analyses/timeline/time_scale.h"
#include "core/model/levels.h"

#include <QPainter>

namespace npulens {

/// Draws a value over time, a column per pixel, up to `top` at the top of `area`. Each column reaches the highest value
/// within it. `fill` may be invalid. `scale` is on the clock of the levels.
void paintLevels(QPainter& painter, const Levels& levels, const TimeScale& scale, const QRect& area, std::int64_t top,
                 const QColor& line, const QColor& fill);

} // namespace npulens
