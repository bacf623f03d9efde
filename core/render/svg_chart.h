#pragma once

#include "core/render/html.h"
#include "core/render/path_mask.h"
#include "core/result/chart.h"

namespace npulens {

/// A figure with its title, legend and inline SVG.
Html svgChart(const BarChart& chart, Language language, const PathMask& mask);

} // namespace npulens
