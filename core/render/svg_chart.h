#pragma once

#include "core/render/html.h"
#include "core/render/path_mask.h"
#include "core/result/chart.h"

namespace npulens {

/// A figure with its title, legend, inline SVG and `note`. Its bars stretch with the page, and its words do not.
Html svgChart(const BarChart& chart, Language language, const PathMask& mask, const Html& note = {});

} // namespace npulens
