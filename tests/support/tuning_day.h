#pragma once

#include "tests/support/fixture.h"

namespace npulens::fixture {

/// A rank of the run that begins `hour` hours into a day. Each of its six steps is one kernel of about that length.
inline Capture captureAtHour(int hour, std::int64_t kernelNs, int rank = 0) {
    Capture capture{.rank = rank, .device = rank};
    capture.start += std::int64_t{hour} * 3'600'000'000'000;
    for (const std::int64_t jitter : {0, 2, -2, 1, -1, 0})
        capture.steps.push_back({{.duration = kernelNs + jitter * 1000}});
    return capture;
}

/// Writes both ranks of such a run into `folder`.
inline void writeRunAtHour(const QString& folder, int hour, std::int64_t kernelNs) {
    for (const int rank : {0, 1})
        writeText(captureAtHour(hour, kernelNs, rank), folder + QString("/rank%1_%2_ascend_pt").arg(rank).arg(hour));
}

} // namespace npulens::fixture
