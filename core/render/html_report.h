#pragma once

#include "core/query/source_locator.h"
#include "core/render/path_mask.h"
#include "core/result/finding.h"

namespace npulens {

inline constexpr qsizetype largestReport = 5'000'000;

/// One self-contained page on the ranks and steps of `filter`, smaller than `largestReport`. Source lines enter it
/// only with `sources`.
QByteArray htmlReport(const Dataset& data, const Filter& filter, const Advice& advice, Language language,
                      const SourceLocator* sources = nullptr, const PathMask& mask = PathMask());

} // namespace npulens
