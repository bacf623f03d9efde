#pragma once

#include "core/derive/parallel/job_layout.h"
#include "core/result/picture.h"

namespace npulens {

/// In the order of the parameter's choices.
enum class RankArrangement : std::uint8_t { Parallel, Experts, Hosts };

/// The names along which an arrangement can be folded.
QStringList foldsOf(RankArrangement arrangement);

struct RankMapRequest {
    RankArrangement arrangement = RankArrangement::Parallel;
    QStringList folds;
    Column::Kind kind = Column::Kind::Duration;
    std::vector<std::optional<std::int64_t>> values; ///< In the order of Profile::ranks.
    Filter filter;                                   ///< A click gives it the ranks of a cell.
};

/// All ranks, in rows and columns that stay near a square. A cell of several ranks has their highest value.
GridChart rankMap(const Profile& profile, RankMapRequest request);

} // namespace npulens
