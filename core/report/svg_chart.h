#pragma once

#include "core/report/chart.h"
#include "core/report/html.h"

namespace npulens {

/// A figure with its title, legend and inline SVG.
Html svgChart(const BarChart& chart, Language language);

} // namespace npulens
