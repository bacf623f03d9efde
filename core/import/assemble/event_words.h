#pragma once

#include "core/base/diagnostic.h"
#include "core/model/activity.h"

#include <map>

// Interprets the names that profilers give to tasks, copies and calls, for traces and databases alike.
namespace npulens {

/// Classifies an Ascend task by its name. Empty for kernels and for housekeeping tasks.
std::optional<StreamTaskKind> streamTaskKindOf(std::string_view name);
/// From "host to device ex" or "Memcpy HtoD (Pageable -> Device)". A size that is not positive was not recorded.
CopyFacts copyFactsOf(std::string_view description, std::int64_t bytes);
/// Classifies a call of AscendCL, CUDA or HIP by its name. Empty unless the call blocks until the device is done.
std::optional<SyncKind> syncKindOf(std::string_view call);

struct DieFrequency : FrequencySample {
    std::int64_t die = noId;
};
/// A chip of two dies has a clock for each. A kernel runs on both, so the slower one counts.
std::vector<FrequencySample> slowestOfDies(std::vector<DieFrequency> samples);

/// How many events or rows of each kind were passed over.
using UnreadData = std::map<std::string, std::int64_t, std::less<>>;
void reportUnreadData(const UnreadData& unread, const QString& file, Diagnostics& diagnostics);

} // namespace npulens
