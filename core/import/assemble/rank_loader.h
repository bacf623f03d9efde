#pragma once

#include "core/import/assemble/host_side.h"
#include "core/model/shared_columns.h"

namespace npulens {

/// Loads one capture in two stages.
class RankLoader {
public:
    RankLoader(Capture capture, Rank rank, const LoadOptions& options, StringPool& strings, StackTree& stacks,
               Progress& progress);

    /// The kernel and step tables. `savesMemory` leaves out kernels that a cluster summary can do without.
    void loadTables(bool savesMemory);
    void shareColumns(SharedColumns& shared) {
        shared.share(m_rank.kernels);
        shared.share(m_rank.info.layout);
    }
    /// Returns a job that reads the trace in advance. The job may run beside loadTables().
    std::function<void()> earlyRead() { return m_hostSide.earlyRead(m_files); }
    /// Operators, stacks, steps, and whatever else only the trace knows.
    void loadLaunches(const StepPlacer& placeInSteps);

    qint64 kernelBytes() const;
    qint64 tableBytes() const;
    qint64 launchBytes() const;
    const Rank& rank() const { return m_rank; }
    const Diagnostics& diagnostics() const { return m_files.diagnostics(); }
    /// Not one file could be read.
    bool isEmpty() const { return m_rank.files.size() <= (m_rank.digested ? 1 : 0); }

private:
    bool isDigest() const { return m_files.capture().has(FileKind::Digest); }
    qint64 digestBytes() const;
    void loadDigest(bool savesMemory);
    void loadSteps(const StepMarks& marks, const StepPlacer& placeInSteps);

    CaptureFiles m_files;
    HostSide m_hostSide;
    Rank m_rank;
    std::optional<FileKind> m_kernelSource;
    std::optional<StepMarks> m_digestedMarks;
};

/// Calls `load` for each index, on all cores. `bytes` gives the size of each load, and limits how many run at once.
void forEachWithinMemory(const std::vector<qint64>& bytes, const std::function<void(std::size_t)>& load);

} // namespace npulens
