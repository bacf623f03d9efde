#pragma once

#include "core/advisor/checks/rank_view.h"

// The edits that checks of one rank commonly propose.

namespace npulens {

Change changeOn(const RankView& rank, Change::Target target, Occurrences where, double factor = 0);

/// An edit after which these kernels or transfers take no time.
Edit withoutKernels(const RankView& rank, const Rows& rows);

/// An edit that shortens these compute kernels by `lost` in total, each in proportion to its duration.
Edit shorterKernels(const RankView& rank, const Rows& rows, Ns lost);

/// An edit that shortens the transfers of these rows and calls in the same way.
Edit shorterTransfers(const RankView& rank, Occurrences where, Ns lost);

Occurrences placesOfEvents(const Events& events);
/// Where the clues lie, taken together.
Occurrences placesOfClues(const std::vector<Clue>& clues);

} // namespace npulens
