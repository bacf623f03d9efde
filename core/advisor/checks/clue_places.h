#pragma once

#include "core/advisor/checks/places.h"
#include "core/advisor/checks/rank_view.h"

namespace npulens {

/// Removes the accepted places from an outcome's clues, saving and edit, and lists the places of its largest clues. The
/// check's limits were applied before the removal, so what remains is reported however small it is.
void sortOutPlaces(const RankView& rank, PlaceSorter sorter, RankOutcome& outcome);

} // namespace npulens
