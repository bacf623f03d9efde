#pragma once

#include <cstdint>

namespace npulens {

/// Each has one entry in the table of readers.
enum class FileKind : std::uint8_t {
    KernelDetails,
    OpSummary,
    TaskList,
    OpStatistics,
    StepTimes,
    FrameworkTrace,
    MsprofTrace,
    FrameworkDatabase,
    MsprofDatabase,
    AnalysisDatabase,
    MemoryRecords,
    MemoryBlocks,
    ModuleMemory,
    MemorySnapshot,
    Calls,
    Links,
    CommunicationDatabase,
    ProfilerInfo,
    ProfilerMetadata,
    Digest,
    // The files of a cluster summary.
    ClusterStepTimes,
    ClusterCalls,
    ClusterLinks,
    ClusterGroups,
    ClusterDatabase,
};

} // namespace npulens
