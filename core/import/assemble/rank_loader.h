#pragma once

#include "core/import/assemble/load_options.h"
#include "core/import/discover/capture.h"

#include <functional>

namespace npulens {

/// Loads one capture in two stages, taking each kind of data from the best file that can be read.
class RankLoader {
public:
    RankLoader(Capture capture, Rank rank, const LoadOptions& options, StringPool& strings, StackTree& stacks,
               Progress& progress);

    /// The kernel and step tables.
    void loadTables();
    /// A job that reads the trace ahead, and may run beside loadTables().
    std::function<void()> earlyRead();
    /// Operators, stacks, and whatever else only the trace knows.
    void loadLaunches();

    qint64 tableBytes() const;
    qint64 launchBytes() const;
    bool usedStepMarker() const { return m_usedStepMarker; }
    const Rank& rank() const { return m_rank; }
    const Diagnostics& diagnostics() const { return m_diagnostics; }
    /// Not one file could be read.
    bool isEmpty() const { return m_rank.files.isEmpty(); }

private:
    using Kinds = std::vector<FileKind>;
    struct EarlyTrace {
        LaunchEvents events;
        Diagnostics diagnostics;
    };

    ReadContext context() { return {m_strings, m_stacks, m_progress, m_diagnostics}; }
    qint64 bytesOfFirst(const Kinds& kinds) const;
    /// Tries the kinds in order until `read` is content. One that fails becomes a diagnostic and is not tried again.
    void readBest(const Kinds& kinds, const std::function<bool(FileKind, const QStringList&)>& read);
    /// The sources of what `text` holds, in order.
    Kinds textOrDatabase(FileKind text) const;
    void report(const Error& error, const QString& file);
    /// Unless there is no evidence, or a loss in that file is known.
    void reportIfIncomplete(std::optional<FileKind> table, const Text& evidence);
    void deriveMissingStepTimes();
    void reportChangedFiles();
    void readCommunication();
    bool readKernels(FileKind kind, const QStringList& paths);
    KernelTable readKernelsOfDatabases(const QStringList& paths);
    LaunchEvents readLaunches(FileKind kind, const QStringList& paths);
    void labelFromTaskList();
    /// `untimed` counts those that the file's reader has left out already.
    void takeKernelsFrom(const std::vector<DeviceTask>& tasks, std::int64_t untimed, const QString& file);
    void join(LaunchEvents events, const QString& file);
    void placeInSteps(const LaunchEvents& events, const std::vector<Ns>& launchTimes);
    void readMemory();
    void finish();

    Capture m_capture;
    Rank m_rank;
    const LoadOptions& m_options;
    StringPool& m_strings;
    StackTree& m_stacks;
    Progress& m_progress;
    Diagnostics m_diagnostics;
    QHash<QString, std::pair<qint64, qint64>> m_stamps; ///< Each file's size and time when loading began.
    std::optional<FileKind> m_kernelSource;
    std::optional<EarlyTrace> m_early{};
    bool m_stepTimesAreRecorded = false;
    bool m_usedStepMarker = false;
};

} // namespace npulens
