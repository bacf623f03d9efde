#pragma once

#include "core/import/assemble/capture_files.h"
#include "core/import/assemble/step_marks.h"

namespace npulens {

/// Reads a capture's trace or database, and traces the rank's kernels back to the host.
class HostSide {
public:
    /// Returns a job that reads the trace in advance. The job may run while the tables are read.
    std::function<void()> earlyRead(CaptureFiles& files);
    /// `kernelSource` is the format that gave the rank's kernel table.
    StepMarks read(CaptureFiles& files, std::optional<FileKind> kernelSource, Rank& rank);

private:
    struct EarlyTrace {
        LaunchEvents events;
        Diagnostics diagnostics;
    };

    LaunchEvents eventsOf(const Reader& reader, const ReadRequest& request);

    std::optional<EarlyTrace> m_early{};
};

} // namespace npulens
