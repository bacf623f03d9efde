#pragma once

#include "core/import/assemble/launch_events.h"
#include "core/import/readers.h"
#include "core/model/profile.h"

namespace npulens {

/// What torch_npu says of an HCCL call in the message of the MSTX range around it.
struct MarkedCall {
    QString operation; ///< Such as "HcclAllreduce".
    QString group;
    QString dtype;
    QString count;
};

/// Empty for any other range.
std::optional<MarkedCall> markedCallOf(const MarkedRange& range, const StringPool& strings);

/// Level_none records communication only as such ranges. If the rank has no communication operator, each range that
/// has times on the device becomes one: a row of its kernels, one of its calls, and a task among `events`.
void takeCommunicationFromRanges(LaunchEvents& events, Rank& rank, ReadContext context);

/// Whether all that the device is known to have done is those operators, so that nothing tells compute from idle time.
bool hasOnlyMarkedCommunication(const Rank& rank, const StringPool& strings);

} // namespace npulens
