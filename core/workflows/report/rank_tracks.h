#pragma once

#include "core/model/occurrences.h"
#include "core/model/profile.h"
#include "core/result/report_timeline.h"

namespace npulens {

/// What stands out on a rank. Rows are those of the whole profile, and times are on the rank's own clock.
struct RankMarks {
    std::vector<std::pair<std::size_t, Occurrences>> findings; ///< With their places in the advice.
    Occurrences path;                                          ///< Its kernels and calls.
};

/// The events of a rank that touch `shown`, from the tables in memory: no file is read. `tooDeep` grows by the events
/// that find no row.
ReportTimeline::RankTracks tracksOfRank(const Profile& job, std::uint32_t rank, TimeRange shown, const RankMarks& marks,
                                        std::int64_t& tooDeep);

} // namespace npulens
