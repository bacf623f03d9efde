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

/// At Level_none, communication is recorded only as such ranges. If the rank has no communication operator, each range
/// that has times on the device becomes an operator, with a row in the kernel table, a call, and a task in `events`.
void takeCommunicationFromRanges(LaunchEvents& events, Rank& rank, ReadContext context);

/// Whether those operators are the only recorded work of the device. Compute then cannot be told from idle time.
bool hasOnlyMarkedCommunication(const Rank& rank, const StringPool& strings);

} // namespace npulens
