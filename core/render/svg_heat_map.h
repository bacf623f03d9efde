#pragma once

#include "core/render/html.h"
#include "core/result/heat_map.h"

namespace npulens {

/// A figure with its title, legend, scale and inline SVG.
Html svgHeatMap(const HeatMap& map, Language language);

} // namespace npulens
