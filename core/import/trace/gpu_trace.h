#pragma once

#include "core/import/assemble/launch_join.h"
#include "core/model/profile.h"

// What a PyTorch Kineto trace holds besides its events.
namespace npulens {

/// The bytes before the key "traceEvents". Empty unless the file is a JSON object that has it in its first 64 MB.
std::optional<qint64> traceHeaderSize(const QString& path);
/// The rank, the world size and the GPU's name, from the start of the file.
void readGpuTraceInfo(const QString& path, CaptureInfo& info);
/// What the trace's times count from; 0 if they count from the epoch. It stands before or after the events.
Ns baseTimeOf(const QString& path);
/// Pairs allocations and releases by their address.
MemoryUse memoryOfGpuEvents(std::vector<AllocatorEvent> events, const LaunchJoin& join);

} // namespace npulens
