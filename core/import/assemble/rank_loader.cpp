#include "core/import/assemble/rank_loader.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/import/assemble/activity_builder.h"
#include "core/import/assemble/completeness.h"
#include "core/import/assemble/launch_join.h"
#include "core/import/assemble/lost_kernels.h"
#include "core/import/assemble/steps.h"
#include "core/import/assemble/stray_times.h"
#include "core/import/assemble/task_match.h"
#include "core/import/database/communication_database.h"
#include "core/import/database/database_kernels.h"
#include "core/import/database/database_launches.h"
#include "core/import/discover/discovery.h"
#include "core/import/discover/unpack.h"
#include "core/import/tables/csv_readers.h"
#include "core/import/tables/kernel_labels.h"
#include "core/import/tables/memory_readers.h"
#include "core/import/tables/step_tables.h"
#include "core/import/trace/gpu_trace.h"
#include "core/model/step_means.h"

#include <filesystem>

namespace npulens {
namespace {

const std::vector<FileKind> kernelSources = {FileKind::KernelDetails, FileKind::FrameworkDatabase, FileKind::OpSummary,
                                             FileKind::MsprofDatabase};
const std::vector<FileKind> launchSources = {FileKind::FrameworkTrace, FileKind::FrameworkDatabase,
                                             FileKind::MsprofTrace, FileKind::MsprofDatabase};

/// Tasks label the kernels that they match and add none: a task list holds more than the kernel table.
void fillGaps(KernelTable& kernels, const TaskMatch& match, StringPool& strings) {
    KernelLabels labels(strings);
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const DeviceTask* task = match.taskOfKernel[row];
        if (task != nullptr && kernels.core.at(row) == StringId::None)
            kernels.core[row] = labels.core(task->core);
        if (task != nullptr && kernels.graph.at(row) == noId && task->graph != noId)
            kernels.graph[row] = task->graph;
    }
}

std::pair<qint64, qint64> stampOf(const QString& path) {
    const QFileInfo file(path);
    std::error_code error;
    // QFileInfo's time would look up the time zone, for each of a cluster's thousands of files.
    return {file.size(), std::filesystem::last_write_time(file.filesystemFilePath(), error).time_since_epoch().count()};
}

void findLaunches(KernelTable& kernels, const TaskMatch& match, LaunchJoin& launches, const Progress& progress) {
    // The first snapshot shares these columns, and threads must not race to copy them.
    [](auto&... column) { (column.detach(), ...); }(kernels.hostOperator, kernels.frameworkOperator, kernels.stack,
                                                    kernels.stackOrigin, kernels.modules, kernels.callTime,
                                                    kernels.launchTime);
    constexpr qsizetype rowsAtOnce = 4096;
    parallelFor(kernels.size() / rowsAtOnce + 1, [&](std::size_t part, std::size_t) {
        progress.throwIfCancelled();
        const qsizetype first = static_cast<qsizetype>(part) * rowsAtOnce;
        for (qsizetype row = first; row < std::min(first + rowsAtOnce, kernels.size()); ++row) {
            if (match.taskOfKernel[row] == nullptr)
                continue;
            const Launch launch = launches.launchOf(*match.taskOfKernel[row]);
            kernels.hostOperator[row] = launch.hostOperator;
            kernels.frameworkOperator[row] = launch.frameworkOperator;
            kernels.stack[row] = launch.stack;
            kernels.stackOrigin[row] = launch.origin;
            kernels.modules[row] = launches.modulesAt(launch.pythonAt);
            kernels.callTime[row] = launch.time;
            kernels.launchTime[row] = match.taskOfKernel[row]->launchAt.time;
        }
    });
}

} // namespace

RankLoader::RankLoader(Capture capture, Rank rank, const LoadOptions& options, StringPool& strings, StackTree& stacks,
                       Progress& progress)
    : m_capture(std::move(capture)), m_rank(std::move(rank)), m_options(options), m_strings(strings), m_stacks(stacks),
      m_progress(progress), m_diagnostics(m_capture.diagnostics) {
    if (!m_capture.hasMeasurements()) {
        m_diagnostics.push_back(explainEmptyCapture(m_capture));
        return;
    }
    std::erase_if(m_capture.files, [&options](const auto& entry) {
        return options.source == (isDatabase(entry.first) ? Source::Text : Source::Database);
    });
    if (!m_capture.hasMeasurements())
        m_diagnostics.push_back({"no-profile", Diagnostic::Level::Loss, m_capture.folder,
                                 options.source == Source::Text ? Text::tr("This capture has no text export.")
                                                                : Text::tr("This capture has no database export."),
                                 Text::tr("Leave out --source.")});
}

qint64 RankLoader::bytesOfFirst(const Kinds& kinds) const {
    qint64 bytes = 0;
    for (const FileKind kind : kinds)
        if (bytes == 0 && m_capture.has(kind))
            for (const QString& path : m_capture.files.at(kind))
                bytes += QFileInfo(path).size();
    return bytes;
}

qint64 RankLoader::tableBytes() const {
    return bytesOfFirst(kernelSources) + bytesOfFirst({FileKind::Calls}) + bytesOfFirst({FileKind::Links});
}

qint64 RankLoader::launchBytes() const {
    return bytesOfFirst(launchSources) + bytesOfFirst({FileKind::MemoryRecords}) +
           bytesOfFirst({FileKind::MemoryBlocks});
}

void RankLoader::readBest(const Kinds& kinds, const std::function<bool(FileKind, const QStringList&)>& read) {
    for (const FileKind kind : kinds) {
        if (!m_capture.has(kind))
            continue;
        const QStringList paths = m_capture.files.at(kind);
        try {
            bool content = false;
            withPlainFiles(paths, context(), [&](const QStringList& plain) { content = read(kind, plain); });
            m_rank.files += paths;
            m_rank.files.removeDuplicates();
            if (content)
                return;
        } catch (const Error& error) {
            report(error, paths.first());
            m_capture.files.erase(kind);
        }
    }
}

void RankLoader::report(const Error& error, const QString& file) {
    Diagnostic& added = m_diagnostics.emplace_back(error.diagnostic());
    added.file = added.file.isEmpty() ? file : added.file;
}

void RankLoader::reportIfIncomplete(std::optional<FileKind> table, const Text& evidence) {
    if (!table || !m_capture.has(*table) || evidence.isEmpty())
        return;
    const QStringList& files = m_capture.files.at(*table);
    if (std::ranges::none_of(m_diagnostics, [&files](const Diagnostic& known) {
            return known.level == Diagnostic::Level::Loss && files.contains(known.file);
        }))
        m_diagnostics.push_back(incompleteTable(files.last(), evidence));
}

void RankLoader::deriveMissingStepTimes() {
    const std::set<std::int64_t> missing = stepsWithoutTimes(m_rank.kernels, m_rank.stepTimes);
    if (missing.empty())
        return;
    for (const StepTime& time : deriveStepTimes(m_rank.kernels, m_strings))
        if (missing.contains(time.step))
            m_rank.stepTimes.push_back(time);
    std::ranges::stable_sort(m_rank.stepTimes, {}, &StepTime::step);
    m_diagnostics.push_back(
        {"derived-steps",
         Diagnostic::Level::Note,
         m_capture.folder,
         Text::tr("Steps that the step table lacks, whose times were worked out from their kernels: %1.")
             .arg(formatRanges(missing)),
         {}});
}

void RankLoader::reportChangedFiles() {
    for (const QString& file : std::as_const(m_rank.files))
        if (m_stamps.value(file) != stampOf(file))
            m_diagnostics.push_back({"changed-file", Diagnostic::Level::Loss, file,
                                     Text::tr("The file changed while it was being read."),
                                     Text::tr("Wait until it has been written or copied, and open it again.")});
}

KernelTable RankLoader::readKernelsOfDatabases(const QStringList& paths) {
    for (const QString& other : paths.mid(1))
        m_diagnostics.push_back({"unsupported-input", Diagnostic::Level::Loss, other,
                                 Text::tr("The capture has several databases, and this one was left out."),
                                 Text::tr("To see another, open its file.")});
    const Database database(paths.first(), &m_progress);
    readDatabaseInfo(database, m_rank.info);
    return readDatabaseKernels(database, context());
}

bool RankLoader::readKernels(FileKind kind, const QStringList& paths) {
    if (isDatabase(kind)) {
        m_rank.kernels = readKernelsOfDatabases(paths);
        m_progress.advance(QFileInfo(paths.first()).size());
    } else {
        KernelCsv table = readKernelCsv(paths, context());
        m_rank.kernels = std::move(table.kernels);
        m_rank.startTimesUsable = table.startTimesUsable;
    }
    dropUntimedKernels(m_rank.kernels, 0, paths.first(), m_diagnostics);
    if (m_rank.startTimesUsable)
        dropStrayKernels(m_rank.kernels, paths.first(), context());
    m_kernelSource = kind;
    m_rank.hasKernelTable = true;
    return m_rank.kernels.size() > 0;
}

void RankLoader::labelFromTaskList() {
    if (!m_rank.kernels.core.contains(StringId::None) || !m_rank.startTimesUsable)
        return;
    readBest({FileKind::TaskList}, [this](FileKind, const QStringList& paths) {
        fillGaps(m_rank.kernels, matchTasks(m_rank.kernels, readTaskListCsv(paths, context())), m_strings);
        return true;
    });
}

RankLoader::Kinds RankLoader::textOrDatabase(FileKind text) const {
    std::vector<FileKind> kinds{FileKind::AnalysisDatabase, FileKind::CommunicationDatabase};
    kinds.insert(m_options.forClusterOutput ? kinds.end() : kinds.begin(), text);
    if (text == FileKind::StepTimes)
        std::erase(kinds, FileKind::CommunicationDatabase);
    return kinds;
}

void RankLoader::readCommunication() {
    readBest(textOrDatabase(FileKind::Calls), [&](FileKind kind, const QStringList& paths) {
        CallTable table = isDatabase(kind) ? readDatabaseCalls(Database(paths.first(), &m_progress), context())
                                           : readCallJson(paths.first(), context());
        if (!table.calls.empty())
            m_rank.calls = std::make_shared<const CallTable>(std::move(table));
        return m_rank.calls != nullptr;
    });
    readBest(textOrDatabase(FileKind::Links), [&](FileKind kind, const QStringList& paths) {
        LinkRecords links = isDatabase(kind) ? readDatabaseLinks(Database(paths.first(), &m_progress), context())
                                             : readLinkJson(paths.first(), context());
        if (!links.empty())
            m_rank.links = std::make_shared<const LinkRecords>(std::move(links));
        return m_rank.links != nullptr;
    });
}

void RankLoader::loadTables() {
    for (const auto& [kind, paths] : m_capture.files)
        for (const QString& path : isDescription(kind) ? QStringList() : paths)
            m_stamps.insert(path, stampOf(path));
    readBest(textOrDatabase(FileKind::StepTimes), [this](FileKind kind, const QStringList& paths) {
        m_rank.stepTimes = isDatabase(kind) ? readDatabaseStepTimes(Database(paths.first(), &m_progress), context())
                                            : readStepTimeCsv(paths, context());
        return !m_rank.stepTimes.empty();
    });
    m_stepTimesAreRecorded = !m_rank.stepTimes.empty();
    readCommunication();
    if (m_options.forClusterOutput)
        readBest({FileKind::FrameworkDatabase, FileKind::MsprofDatabase}, [this](FileKind, const QStringList& paths) {
            readDatabaseInfo(Database(paths.first()), m_rank.info);
            return true;
        });
    // Without calls, the kernels are what shows a pipeline.
    if (!m_options.forClusterOutput || !m_stepTimesAreRecorded || !m_rank.calls) {
        readBest(kernelSources, [this](FileKind kind, const QStringList& paths) { return readKernels(kind, paths); });
        labelFromTaskList();
    }
    m_rank.profilerSteps = m_stepTimesAreRecorded || !m_rank.startTimesUsable
                               ? m_rank.stepTimes
                               : deriveStepTimes(m_rank.kernels, m_strings);
}

std::function<void()> RankLoader::earlyRead() {
    const auto kind = std::ranges::find_if(launchSources, [this](FileKind each) { return m_capture.has(each); });
    if (kind == launchSources.end() || isDatabase(*kind) || m_options.forClusterOutput ||
        std::ranges::any_of(m_capture.files.at(*kind), isCompressedFile))
        return [] {};
    return [this, paths = m_capture.files.at(*kind)] {
        EarlyTrace& early = m_early.emplace(EarlyTrace());
        try {
            early.events = readTrace(paths, m_options.trace, {m_strings, m_stacks, m_progress, early.diagnostics});
        } catch (const Error&) {
            // It fails again in its turn, and is reported then.
            m_early.reset();
        }
    };
}

LaunchEvents RankLoader::readLaunches(FileKind kind, const QStringList& paths) {
    if (auto early = std::exchange(m_early, std::nullopt)) {
        m_diagnostics.insert(m_diagnostics.end(), early->diagnostics.begin(), early->diagnostics.end());
        return std::move(early->events);
    }
    if (!isDatabase(kind))
        return readTrace(paths, m_options.trace, context());
    const KernelTable kernels = m_kernelSource == kind ? m_rank.kernels : readKernelsOfDatabases(paths);
    LaunchEvents events = readDatabaseLaunches(paths.first(), kernels, m_options.trace, context());
    m_progress.advance(QFileInfo(paths.first()).size());
    return events;
}

void RankLoader::takeKernelsFrom(const std::vector<DeviceTask>& tasks, std::int64_t untimed, const QString& file) {
    KernelLabels labels(m_strings);
    KernelTable kernels;
    for (const DeviceTask& task : tasks) {
        Kernel kernel{.start = task.start,
                      .duration = task.duration,
                      .name = task.name,
                      .core = task.core,
                      .device = task.device,
                      .stream = task.stream,
                      .graph = task.graph};
        labels.normalise(kernel);
        kernels.append(kernel);
    }
    kernels.finish();
    dropUntimedKernels(kernels, untimed, file, m_diagnostics);
    m_rank.kernels = std::move(kernels);
    m_rank.hasKernelTable = true;
}

void RankLoader::placeInSteps(const LaunchEvents& events, const std::vector<Ns>& launchTimes) {
    if (std::ranges::none_of(launchTimes, [](Ns time) { return time >= 0; }))
        return;
    if (!events.userMarkers.empty()) {
        assignSteps(m_rank.kernels, launchTimes, events.userMarkers, m_strings);
        m_usedStepMarker = true;
        m_stepTimesAreRecorded = false;
    } else if (!m_rank.kernelsHaveSteps()) {
        assignSteps(m_rank.kernels, launchTimes, events.profilerSteps, m_strings);
    }
}

void RankLoader::join(LaunchEvents events, const QString& file) {
    KernelTable& kernels = m_rank.kernels;
    const TaskMatch match = matchTasks(kernels, events.tasks);
    fillGaps(kernels, match, m_strings);
    reportIfIncomplete(m_kernelSource, kernelsMissingAfterEnd(kernels, events.tasks, match));

    // Another loss would explain them.
    if (!isPartial(m_diagnostics))
        reportLaunchesWithoutKernels(events, match, m_strings, file, m_diagnostics);
    LaunchJoin launches(events, m_strings, m_stacks);
    findLaunches(kernels, match, launches, m_progress);
    m_rank.launchData = kernels.stack.count(StackId::None) < kernels.size()           ? LaunchData::WithStacks
                        : kernels.hostOperator.count(StringId::None) < kernels.size() ? LaunchData::WithoutStacks
                        : launches.hasOperators()                                     ? LaunchData::Unmatched
                                                                                      : LaunchData::NoOperators;
    placeInSteps(events, {kernels.callTime.cbegin(), kernels.callTime.cend()});
    if (events.isOfGpu) {
        m_rank.info.isGpu = true;
        m_rank.info.framework = "PyTorch (GPU)";
    }
    if (!events.allocatorEvents.empty())
        m_rank.memory =
            std::make_shared<const MemoryUse>(memoryOfGpuEvents(std::move(events.allocatorEvents), launches));
    // Host times mean nothing beside kernels on another clock.
    if (match.clockOffset == 0 && match.matched > 0)
        m_rank.activity = std::make_shared<const Activity>(makeActivity(
            events, launches, match,
            hostWindows(m_usedStepMarker ? events.userMarkers : events.profilerSteps, m_strings), m_strings));

    // The trace may draw a kernel that carries out a collective as the collective.
    qsizetype unmatched = 0;
    for (qsizetype row = 0; row < kernels.size(); ++row)
        unmatched += static_cast<int>(match.taskOfKernel[row] == nullptr &&
                                      kernels.role.at(row) != KernelRole::CommunicationHelper);
    if (unmatched > 0)
        m_diagnostics.push_back(
            {"unmatched-kernels", Diagnostic::Level::Warning, file,
             Text::tr("Kernels that this file does not hold, and that so have no stack: %1 of %2.")
                 .arg(unmatched)
                 .arg(kernels.size()),
             Text::tr("Check that it is whole and comes from the same capture as the kernel table."), 0, -1,
             unmatched});
    if (match.clockOffset != 0)
        m_diagnostics.push_back(
            {"shifted-trace",
             Diagnostic::Level::Note,
             file,
             Text::tr("The trace's clock differs from the kernel table's by a constant, which was allowed for."),
             {}});
}

void RankLoader::loadLaunches() {
    m_rank.launchData = LaunchData::NoTrace;
    if (m_options.forClusterOutput && m_stepTimesAreRecorded) {
        reportChangedFiles();
        return;
    }
    if (m_rank.startTimesUsable) {
        std::optional<LaunchEvents> best;
        // An export that was interrupted has the host side only; another file may have both.
        readBest(launchSources, [&](FileKind kind, const QStringList& paths) {
            LaunchEvents events = readLaunches(kind, paths);
            dropStrayEvents(events, m_rank.kernels.size() == 0, paths.first(), context());
            reportBrokenLinks(events.brokenLinks, paths.first(), m_diagnostics);
            if (!best || !events.tasks.empty()) {
                best = std::move(events);
                m_rank.eventFiles = m_capture.files.at(kind);
                m_rank.eventsAreInDatabase = isDatabase(kind);
            }
            return !best->tasks.empty();
        });
        if (best && m_rank.kernels.size() == 0)
            takeKernelsFrom(best->tasks, best->untimedTasks, m_rank.eventFiles.first());
        try {
            if (best)
                join(std::move(*best), m_rank.eventFiles.first());
        } catch (const Error& error) {
            report(error, m_rank.eventFiles.first());
        }
    }
    if (!m_rank.hasKernelTable)
        readBest({FileKind::TaskList}, [this](FileKind, const QStringList& paths) {
            takeKernelsFrom(readTaskListCsv(paths, context()), 0, paths.first());
            return true;
        });
    readMemory();
    finish();
    reportChangedFiles();
}

void RankLoader::readMemory() {
    MemoryUse memory;
    readBest({FileKind::MemoryRecords, FileKind::FrameworkDatabase, FileKind::MsprofDatabase},
             [&](FileKind kind, const QStringList& paths) {
                 if (isDatabase(kind))
                     memory = readDatabaseMemory(Database(paths.first(), &m_progress), context());
                 else
                     memory.components = readLevelCsv(paths.first(), context());
                 return !memory.components.empty();
             });
    if (memory.blocks.empty())
        readBest({FileKind::MemoryBlocks}, [&](FileKind, const QStringList& paths) {
            memory.blocks = readBlockCsv(paths.first(), context());
            return true;
        });
    reportIfIncomplete(FileKind::MemoryRecords, levelsMissingAfterEnd(memory));
    if (memory.modules.empty())
        readBest({FileKind::ModuleMemory}, [&](FileKind, const QStringList& paths) {
            memory.modules = readLevelCsv(paths.first(), context());
            return true;
        });
    std::erase_if(memory.modules, [](const ComponentMemory& each) {
        return each.reserved.isEmpty() || each.reserved.peak()->value == 0;
    });
    if (!memory.components.empty() || !memory.blocks.empty() || !memory.modules.empty())
        m_rank.memory = std::make_shared<const MemoryUse>(std::move(memory));
}

void RankLoader::finish() {
    const KernelTable& kernels = m_rank.kernels;
    if (!m_stepTimesAreRecorded && m_rank.startTimesUsable)
        m_rank.stepTimes = deriveStepTimes(kernels, m_strings);
    if (m_stepTimesAreRecorded) {
        reportIfIncomplete(m_kernelSource, stepsWithoutKernels(kernels, m_rank.stepTimes));
        if (m_rank.startTimesUsable)
            deriveMissingStepTimes();
    }
    measureStepLengths(m_rank);
    if (!m_usedStepMarker)
        m_rank.profilerSteps = m_rank.stepTimes;
    if (const QString& marker = m_options.trace.stepMarker;
        !marker.isEmpty() && !m_usedStepMarker && kernels.size() > 0)
        m_diagnostics.push_back(
            {"no-step-marker", Diagnostic::Level::Warning, m_capture.folder,
             Text::tr("No host operator, function or MSTX range named \"%1\" could be linked to kernels, so the steps "
                      "are those of the capture, if it has any.")
                 .arg(marker),
             Text::tr("Check the name, which is case-sensitive.")});
    if (const qsizetype helpers = kernels.role.count(KernelRole::CommunicationHelper); helpers > 0)
        m_diagnostics.push_back(
            {"communication-kernels",
             Diagnostic::Level::Note,
             m_capture.folder,
             Text::tr("Kernels that carry out communication operators: %1. They are listed beside those operators, "
                      "whose time they share, and are not counted as computing.")
                 .arg(helpers),
             {},
             0,
             -1,
             helpers});
}

} // namespace npulens
