#pragma once

#include "core/advisor/checks/rank_view.h"

// The edits that checks of one rank commonly propose.

namespace npulens {

Change changeOn(const RankView& rank, Change::Target target, Occurrences where, double factor = 0);

/// These kernels or transfers take no time.
Edit withoutKernels(const RankView& rank, const Rows& rows);

/// These compute kernels lose `lost` between them, each in proportion.
Edit shorterKernels(const RankView& rank, const Rows& rows, Ns lost);

/// Likewise the transfers of these rows and calls.
Edit shorterTransfers(const RankView& rank, Occurrences where, Ns lost);

Occurrences placesOfEvents(const Events& events);
/// Where the clues lie, taken together.
Occurrences placesOfClues(const std::vector<Clue>& clues);

} // namespace npulens
