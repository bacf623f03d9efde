#pragma once

#include "core/render/html.h"
#include "core/render/path_mask.h"
#include "core/result/picture.h"

namespace npulens {

/// A figure with its title, legend and inline SVG. Only the `mostTooltips` marks that matter most describe themselves.
Html svgPicture(const Picture& picture, Language language, const PathMask& mask, std::size_t mostTooltips);

} // namespace npulens
