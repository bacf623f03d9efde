#pragma once

#include "core/advisor/advisor.h"
#include "core/analyses/analysis.h"

namespace npulens {

/// For a caller that keeps no findings and no events of its own: they are worked out when an analysis asks.
Context makeContext(const std::shared_ptr<const Dataset>& data, const Filter& filter, const AdviceSettings& settings,
                    Progress& progress);

/// With the profile's notices. If the capture lacks what the analysis needs, the result has no sections, and its notice
/// says what to capture.
Result runAnalysis(const Analysis& analysis, const Context& context);

/// The parts of all analyses in the catalog, for the ranks and steps of the filter. The context's purpose says whether
/// for a page or a workbook.
Result runReport(Context context, bool showsSource = false);

} // namespace npulens
