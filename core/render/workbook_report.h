#pragma once

#include "core/advisor/finding.h"
#include "core/report/path_mask.h"

namespace npulens {

/// The tables of the report for the ranks and steps of `filter`, with no row left out, and every kernel. Throws Error.
QByteArray workbookReport(const Dataset& data, const Filter& filter, const Advice& advice, Language language,
                          const PathMask& mask);

} // namespace npulens
