#pragma once

#include "core/model/profile.h"
#include "core/result/report_timeline.h"

namespace npulens {

/// An entry of the timeline's legend.
struct EventLook {
    Text kind;
    std::uint32_t colour = 0; ///< 0xRRGGBB
};

/// Of any event but those of the critical path.
EventLook lookOfEvent(const Profile& job, std::uint32_t rank, const ReportTimeline::Event& event);

} // namespace npulens
