#pragma once

#include "core/report/heat_map.h"
#include "core/report/html.h"

namespace npulens {

/// A figure with its title, legend, scale and inline SVG.
Html svgHeatMap(const HeatMap& map, Language language);

} // namespace npulens
