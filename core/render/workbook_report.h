#pragma once

#include "core/render/path_mask.h"
#include "core/result/finding.h"

namespace npulens {

/// The tables of the report for the ranks and steps of `filter`, with no row left out, and every kernel. Throws Error.
QByteArray workbookReport(const Dataset& data, const Filter& filter, const Advice& advice, Language language,
                          const PathMask& mask);

} // namespace npulens
