#pragma once

#include "tests/support/fixture.h"

namespace npulens::fixture {

inline constexpr int sampleRanks = 4;

/// One rank of the bundled sample, whose stacks point into resources/sample/train.py.
Capture sampleRank(int rank);
void writeSample(const QString& folder);

} // namespace npulens::fixture
