#pragma once

#include "core/analyses/analysis.h"
#include "core/result/report_timeline.h"
#include "core/workflows/report/scene_choice.h"

namespace npulens {

/// The timeline of a report, with at most about `mostEvents`. It has no scene if nothing has start times.
/// Throws UsageError and Cancelled.
ReportTimeline makeReportTimeline(const Context& context, const Advice& advice, const TimelineWish& wish,
                                  std::size_t mostEvents);

} // namespace npulens
