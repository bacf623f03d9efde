#pragma once

#include "core/analyses/timeline/common_clock.h"
#include "core/analyses/timeline/shown_rank.h"
#include "core/render/render.h"

namespace npulens {

/// Times are on the common clock.
struct TraceExcerpt {
    std::set<std::int64_t> ranks;
    ClockShifts shifts;
    std::optional<TimeRange> range{}; ///< Empty for the whole capture.
    std::vector<std::pair<QString, TimeRange>> flags{};
};

/// Writes the lanes of those ranks as a Chrome trace, which Perfetto and this program open. What crosses an edge of the
/// range is cut there. `events` gives the timeline of the rank with an index, and only one is held at a time. Throws
/// Error if the range holds nothing.
void writeTraceExcerpt(const Dataset& data, const TraceExcerpt& excerpt,
                       const std::function<std::shared_ptr<const RankTimeline>(std::uint32_t)>& events,
                       const RenderOptions& options, const Sink& sink);

} // namespace npulens
