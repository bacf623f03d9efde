#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Whether the columns of a rank that was stored are of one length, and its indices lead to rows that exist.
bool isSoundRank(const Rank& rank);

} // namespace npulens
