#pragma once

#include "tests/support/fixture.h"

namespace npulens::fixture {

/// Followed by 2.6 ms of collectives, which are enough, and uneven enough, for their ends to tie clocks together.
inline std::vector<Kernel> withCollectives(std::vector<Kernel> kernels) {
    for (const std::int64_t microseconds : {300, 500, 700, 1100})
        kernels.push_back({"hcom_allReduce_", microseconds * 1000, "HCCL"});
    return kernels;
}

} // namespace npulens::fixture
