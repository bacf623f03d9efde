#pragma once

#include "core/query/filter.h"

// Communication kernels last until their peers arrive, so they can dwarf all compute. Hiding them is an ordinary
// condition of the filter, which Back, the exports and Copy as command therefore follow.
namespace npulens {

/// class!=communication
const Condition& noCommunication();
bool hidesCommunication(const Filter& filter);
Filter withCommunicationHidden(Filter filter, bool isHidden);

/// What communication amounts to in the filter's ranks and steps.
struct CommunicationShare {
    bool exists = false;
    /// Says so where it is hidden, and where it is shown and takes most of the time.
    Text remark;
};
CommunicationShare communicationShareOf(const Dataset& data, const Filter& filter);

} // namespace npulens
