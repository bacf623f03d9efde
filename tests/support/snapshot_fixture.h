#pragma once

#include <QProcess>

#include <stdexcept>

namespace npulens::fixture {

/// Has Python write the small snapshots that tests/app/allocator.py describes at its end.
inline void writeSnapshots(const QString& folder) {
    if (QProcess::execute(NPULENS_PYTHON, {"-B", NPULENS_SOURCE_DIR "/tests/app/allocator.py", folder}) != 0)
        throw std::runtime_error("The snapshots could not be written");
}

} // namespace npulens::fixture
