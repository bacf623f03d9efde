#pragma once

#include "core/model/diagnostic.h"
#include "core/model/kernel_table.h"

#include <QStringList>

#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace npulens {

/// Where one device spent one step. The parts are covered time, not sums of durations, and do not overlap.
struct StepTime {
    std::int64_t step = noId; ///< noId: the whole capture.
    std::int64_t device = noId;
    Ns compute = 0;
    Ns exposedCommunication = 0;
    Ns idle = 0;

    Ns total() const { return compute + exposedCommunication + idle; }
};

/// What the profiler recorded about itself. Anything may be missing.
struct CaptureInfo {
    QString framework;
    QString frameworkVersion;
    QString cannVersion;
    QString level;
    QString chip;
    std::optional<std::int64_t> rank;
    std::optional<std::int64_t> worldSize;
    std::optional<Ns> endTime;
    bool synthetic = false;
};

/// Whether kernels could be traced back to the host and, if not, why.
enum class LaunchData {
    Pending,       ///< A later loading stage will tell.
    NoTrace,       ///< Nothing readable describes the host side.
    NoOperators,   ///< The trace has no framework side, as with bare msprof.
    Unmatched,     ///< The trace does not hold these kernels, or links none to the host.
    WithoutStacks, ///< Operators are known, but stacks were not recorded.
    WithStacks,
};

struct Rank {
    std::int64_t id = 0;
    bool idIsAssumed = false; ///< The capture names no rank, so this is its position.
    QString folder;
    QStringList files; ///< Those that were read.
    CaptureInfo info;
    KernelTable kernels;
    bool hasKernelTable = false;
    /// False if start times were ruined or have no known unit. Durations still hold.
    bool startTimesUsable = true;
    std::vector<StepTime> stepTimes;
    LaunchData launchData = LaunchData::Pending;

    std::set<std::int64_t> devices() const;
    std::set<std::int64_t> steps() const;
    bool kernelsHaveSteps() const;
};

struct RunSummary {
    QString name;
    std::set<std::int64_t> ranks;
    std::optional<Ns> time;
};

/// An immutable snapshot of one run. Rows keep their numbers from one loading stage to the next.
struct Profile {
    QString path;
    std::shared_ptr<const StringPool> strings;
    std::shared_ptr<const StackTree> stacks;
    std::vector<Rank> ranks;      ///< By id.
    std::vector<RunSummary> runs; ///< All that were found, newest first.
    std::size_t run = 0;
    Diagnostics diagnostics;
    bool complete = false; ///< The last stage. Exports wait for it.

    std::set<std::int64_t> rankIds() const;
    std::set<std::int64_t> steps() const;
    /// Data was dropped on the way in.
    bool isPartial() const;
};

} // namespace npulens
