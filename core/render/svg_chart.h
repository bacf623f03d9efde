#pragma once

#include "core/report/chart.h"
#include "core/report/html.h"
#include "core/report/path_mask.h"

namespace npulens {

/// A figure with its title, legend and inline SVG.
Html svgChart(const BarChart& chart, Language language, const PathMask& mask);

} // namespace npulens
