#pragma once

#include "core/analyses/timeline/range_tables.h"
#include "widgets/common/document_view.h"
#include "widgets/pages/timeline/timeline_view.h"

namespace npulens {

/// `exportRange` writes it as a trace.
Html rangeDetails(DocumentView::Writer& out, const RangeTables& tables, const TimelineView& view,
                  const std::function<void()>& exportRange);

/// All about the view's selected slice or, without one, how to work the timeline. `align` lines the ranks up on a
/// collective.
Html sliceDetails(DocumentView::Writer& out, TimelineView& view, const Filter& filter,
                  const std::function<void(KernelRef)>& align);

} // namespace npulens
