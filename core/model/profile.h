#pragma once

#include "core/base/diagnostic.h"
#include "core/model/activity.h"
#include "core/model/communication.h"
#include "core/model/derived_data.h"
#include "core/model/given_peak.h"
#include "core/model/intervals.h"
#include "core/model/kernel_names.h"
#include "core/model/kernel_table.h"
#include "core/model/memory_use.h"

#include <QStringList>

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace npulens {

/// The columns of the profiler's step table, in its order.
enum StepColumn {
    ComputingColumn,
    ExposedColumn,
    OverlappedColumn,
    CommunicationColumn,
    FreeColumn,
    StageColumn,
    BubbleColumn,
    ExposedWithoutReceiveColumn,
    PreparingColumn
};
struct StepColumnName {
    const char* inCsv;
    const char* inDatabase;
};
inline constexpr std::array<StepColumnName, 9> stepColumnNames{
    {{"Computing", "computing"},
     {"Communication(Not Overlapped)", "communication_not_overlapped"},
     {"Overlapped", "overlapped"},
     {"Communication", "communication"},
     {"Free", "free"},
     {"Stage", "stage"},
     {"Bubble", "bubble"},
     {"Communication(Not Overlapped and Exclude Receive)", "communication_not_overlapped_and_exclude_receive"},
     {"Preparing", "preparing"}}};
/// Microseconds, with every digit that the profiler wrote. NaN where it wrote none.
using StepColumns = std::array<double, stepColumnNames.size()>;

/// Where one device spent one step. The parts are covered time, not sums of durations, and do not overlap.
struct StepTime {
    std::int64_t step = noId; ///< noId: the whole capture.
    std::int64_t device = noId;
    Ns compute = 0;
    Ns exposedCommunication = 0;
    Ns idle = 0;
    StepColumns columns{};
    /// A step lasts until the next step begins. This is the part of that time which compute, exposed communication and
    /// idle do not cover.
    Ns beyond = 0;
    /// The time from the step's last kernel to the next step's first. Whatever part of it is not in `beyond` is in
    /// `idle`.
    Ns between = 0;
    Ns busyBetween = 0;     ///< The part of `between` in which kernels ran that belong to no step.
    bool lacksTail = false; ///< The capture ends before the next step begins, so it lasted longer than this says.
    /// The parts of idleInside() and of `between` in which the device ran nothing but copies.
    Ns copyInside = 0;
    Ns copyBetween = 0;

    /// As in the profiler's table.
    Ns total() const { return compute + exposedCommunication + idle; }
    Ns length() const { return total() + beyond; }
    Ns idleInside() const { return idle + beyond - between; }
    Ns copies() const { return copyInside + copyBetween; }
    Ns allIdle() const { return idle + beyond - busyBetween; }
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
    bool isGpu = false;
    QString traceLabel; ///< In a trace that merges several ranks: the prefix of this rank's process ids.
    QString host;
    QString hostUid;
    std::optional<std::int64_t> device;
    ParallelLayout layout;
    QMap<QString, QString> environment; ///< The variables that were recorded; empty means unset.
    /// The profiler's other settings, such as "with_stack" or "schedule.active". What is switched off is "false".
    QMap<QString, QString> profilerOptions;
    /// What the user added, with nested keys as "train.lr". Like the variables, it may hold secrets.
    QMap<QString, QString> metadata;
    bool detectsCollections = false;
    std::optional<std::int64_t> cubeCores;
    std::optional<std::int64_t> vectorCores;
    std::optional<std::int64_t> ratedMegahertz;
    bool isForeignTrace = false; ///< Another program's Chrome trace, or an excerpt that we exported.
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

/// The formats of core/import/readers.h.
enum class FileKind : std::uint8_t;

/// Where a rank that was read from a digest came from. Rank::files still names the capture's original files.
struct DigestedRank {
    QString file;
    QList<qint64> eventBytes; ///< The size of each of Rank::eventFiles.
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
    /// The kernels were made up from the totals of each type, so no single duration was measured.
    bool hasOnlyTotals = false;
    std::vector<StepTime> stepTimes;
    LaunchData launchData = LaunchData::Pending;
    /// The times of the profiler's own steps. A step marker changes `stepTimes`, but not these.
    std::vector<StepTime> profilerSteps;
    /// If the steps come from a marker: a pair for each marker step and each profiler step that it touches. Otherwise
    /// empty.
    std::set<std::pair<std::int32_t, std::int32_t>> markerSteps;
    std::shared_ptr<const CallTable> calls;   ///< Null if there are none.
    std::shared_ptr<const LinkRecords> links; ///< Null if there are none.
    std::shared_ptr<const Activity> activity; ///< Null without a trace or a profiler database.
    std::shared_ptr<const MemoryUse> memory;  ///< Null if none was recorded.
    QStringList eventFiles;                   ///< The files that gave the stacks. The timeline is read from them.
    FileKind eventKind{};
    /// In a profile cut to a range: the range on this rank's clock, and each kernel's row in the whole profile.
    std::optional<TimeRange> range;
    QList<std::uint32_t> wholeRows;
    bool isOnlySummarised = false; ///< A cluster summary knows it, but its folder is not here.
    /// For each row of `calls`, its row in `kernels` or noId. Empty if either table is empty.
    QList<std::int32_t> kernelOfCall;
    QList<CopyWait> copyWaits; ///< They add up to the copies of `stepTimes`.
    /// The name and the recorded core of each kernel that counts as communication only because a rule says so.
    std::vector<std::pair<StringId, StringId>> coresOfRenamed;
    std::optional<DigestedRank> digested;

    std::uint32_t wholeRow(std::uint32_t row) const { return range ? wholeRows[row] : row; }
    std::set<std::int64_t> devices() const;
    std::set<std::int64_t> steps() const;
    bool kernelsHaveSteps() const;
    /// From the first to the last moment of these steps, on the host or the device.
    std::optional<TimeRange> spanOfSteps(const std::set<std::int64_t>& ids) const;
};

inline const QString summaryFolderName = "cluster_analysis_output";

/// What a cluster_analysis_output holds besides the ranks' calls and step times.
struct ClusterSummary {
    QString folder;
    QStringList files;
    ParallelLayout layout;
    std::set<std::int64_t> ranks;
    LinkRecords links;
    std::set<QList<std::int32_t>> stages;
    std::map<std::int64_t, ParallelIndices> indices;
};

struct RunSummary {
    QString name;
    std::set<std::int64_t> ranks;
    std::optional<Ns> time;
    QString id;     ///< Made from the run's content, so it survives moves and newer runs. Copies share it.
    QString folder; ///< The folder of its first capture, relative to the profile's path.
};

/// Chips and formulas; see core/model/work_rules.h.
struct WorkRules;

/// An immutable snapshot of one run. Rows keep their numbers from one loading stage to the next.
struct Profile : std::enable_shared_from_this<Profile> {
    QString path;
    /// The pool and the tree are only ever appended to. They also grow when a rank's timeline is read later.
    std::shared_ptr<StringPool> strings;
    std::shared_ptr<StackTree> stacks;
    std::vector<Rank> ranks;      ///< By id.
    std::vector<RunSummary> runs; ///< All that were found, newest first.
    std::size_t run = 0;
    Diagnostics diagnostics;
    bool complete = false;                         ///< This is the last loading stage. Exports wait for it.
    std::shared_ptr<const ClusterSummary> summary; ///< Null unless one stands in for ranks.
    std::shared_ptr<const void> unpacked; ///< Keeps the temporary folder of an archive, which its ranks' paths lie in.
    bool hasMarkerSteps = false;          ///< The steps are a marker's, on the ranks where it was found.
    bool hasFoundSteps = false;           ///< The steps are passes found in the kernels. They count as marker steps.
    bool wasReadWithAllColumns = false;   ///< Otherwise KernelTable::recorded may lack what the capture has.
    /// The rules under which the profile was opened. Derived data depends on them.
    KernelNames kernelNames;
    std::shared_ptr<const WorkRules> workRules;
    GivenPeak givenPeak;
    std::vector<std::pair<QString, std::int64_t>> givenLayout; ///< The user's parallel sizes, innermost first.
    DerivedData derivedData;

    /// A profile that was cut to a range has no steps of its own. This holds the steps that the range touches.
    std::optional<std::set<std::int64_t>> stepsOfRange;
    std::shared_ptr<const Profile> whole; ///< The profile that this one was cut from, or null.

    const Profile& wholeJob() const { return whole ? *whole : *this; }
    /// False for a rank that kept the profiler's steps, because the marker was found only on other ranks.
    bool sharesSteps(const Rank& rank) const { return !hasMarkerSteps || !rank.markerSteps.empty(); }
    const Call& call(CallRef ref) const { return ranks[ref.rank].calls->calls[ref.row]; }
    /// Null if there is no such rank.
    const Rank* findRank(std::int64_t id) const;
    /// Every file that was read.
    QStringList files() const;
    std::set<std::int64_t> rankIds() const;
    std::set<std::int64_t> steps() const;
    /// Data was dropped on the way in.
    bool isPartial() const;
    bool isGpu() const { return !ranks.empty() && ranks.front().info.isGpu; }
    bool isForeignTrace() const { return !ranks.empty() && ranks.front().info.isForeignTrace; }
};

using ProfilePtr = std::shared_ptr<const Profile>;

} // namespace npulens
