#pragma once

#include "tests/support/fixture.h"

namespace npulens::fixture {

inline constexpr int taggerRanks = 4;

/// One rank of a tiny data-parallel job with round numbers, for tests that need a capture with a little of everything.
Capture taggerRank(int rank);
/// All its ranks, and the train.py that their stacks point into.
void writeTaggerJob(const QString& folder);

} // namespace npulens::fixture
