#pragma once

#include "core/advisor/checks/places.h"
#include "core/advisor/checks/rank_view.h"

namespace npulens {

/// Takes the accepted places out of an outcome's clues, saving and edit, and lists the places of its largest clues.
/// The check has fired on the whole, so what is left stays however small it is.
void sortOutPlaces(const RankView& rank, PlaceSorter sorter, RankOutcome& outcome);

} // namespace npulens
