#include "core/import/assemble/rank_tables.h"

#include "core/import/assemble/completeness.h"
#include "core/import/assemble/impossible_values.h"
#include "core/import/assemble/kernel_roles.h"
#include "core/import/assemble/lost_kernels.h"
#include "core/import/assemble/stray_times.h"
#include "core/import/tables/kernel_labels.h"
#include "core/model/core_kind.h"

namespace npulens {
namespace {

/// A cluster summary is made from the database where there is text as well.
template <typename Data, typename IsEmpty>
Data readClusterData(CaptureFiles& files, Supply<Data> Reader::*data, Rank& rank, const IsEmpty& isEmpty) {
    CaptureFiles::Readers sources = files.sourcesOf(data);
    if (files.options().forClusterOutput)
        std::stable_partition(sources.begin(), sources.end(), std::mem_fn(&Reader::isDatabase));
    return files.readBest(data, sources, rank.info, isEmpty);
}

void readTaskList(CaptureFiles& files, Rank& rank,
                  const std::function<void(const std::vector<DeviceTask>&, const QString& file)>& use) {
    files.tryEach(files.sourcesOf(&Reader::tasks), [&](const Reader& reader, const QStringList& paths) {
        use(reader.tasks.read({paths, files.options(), files.context(), rank.info}), paths.first());
        return true;
    });
}

void settleKernels(CaptureFiles& files, Rank& rank, const QString& file, bool streamsAreLogical) {
    assignRoles(rank, files.options().kernelNames, files.context());
    flagImpossibleCounters(rank.kernels, file, files.context());
    // The profiler's step times hold the impossible durations, so they are worked out anew.
    if (rank.startTimesUsable && discardOverruns(rank.kernels, streamsAreLogical, file, files.context()) &&
        !files.options().forClusterOutput)
        rank.stepTimes.clear();
}

} // namespace

void readStepsAndCommunication(CaptureFiles& files, Rank& rank) {
    rank.stepTimes = readClusterData(files, &Reader::stepTimes, rank, std::ranges::empty);
    CallTable calls =
        readClusterData(files, &Reader::calls, rank, [](const CallTable& table) { return table.calls.empty(); });
    if (!calls.calls.empty())
        rank.calls = std::make_shared<const CallTable>(std::move(calls));
    if (LinkRecords links = readClusterData(files, &Reader::links, rank, std::ranges::empty); !links.empty())
        rank.links = std::make_shared<const LinkRecords>(std::move(links));
    if (files.options().forClusterOutput)
        files.tryEach(files.sourcesOf(&Reader::info), [&](const Reader& reader, const QStringList& paths) {
            rank.info = reader.info.read({paths, files.options(), files.context(), rank.info});
            return true;
        });
}

std::optional<FileKind> readKernelTable(CaptureFiles& files, Rank& rank) {
    std::optional<FileKind> source;
    files.tryEach(files.sourcesOf(&Reader::kernels), [&](const Reader& reader, const QStringList& paths) {
        RecordedKernels table = reader.kernels.read({paths, files.options(), files.context(), rank.info});
        rank.kernels = std::move(table.kernels);
        rank.startTimesUsable = table.startTimesUsable;
        dropUntimedKernels(rank.kernels, 0, paths.first(), files.diagnostics());
        if (rank.startTimesUsable)
            dropStrayKernels(rank.kernels, paths.first(), files.context());
        source = reader.kind;
        rank.hasKernelTable = true;
        return rank.kernels.size() > 0;
    });
    if (rank.kernels.core.contains(StringId::None) && rank.startTimesUsable)
        readTaskList(files, rank, [&](const std::vector<DeviceTask>& tasks, const QString&) {
            labelFromTasks(rank.kernels, matchTasks(rank.kernels, tasks), files.context().strings);
        });
    if (source)
        settleKernels(files, rank, files.pathsOf(*source).first(), false);
    return source;
}

void readKernelsFromTaskList(CaptureFiles& files, Rank& rank) {
    readTaskList(files, rank, [&](const std::vector<DeviceTask>& tasks, const QString& file) {
        takeKernelsFrom(tasks, 0, file, rank, files);
    });
}

void readKernelTotals(CaptureFiles& files, Rank& rank) {
    files.tryEach(files.sourcesOf(&Reader::totals), [&](const Reader& reader, const QStringList& paths) {
        rank.kernels = reader.totals.read({paths, files.options(), files.context(), rank.info});
        rank.hasKernelTable = rank.hasOnlyTotals = true;
        rank.startTimesUsable = false;
        assignRoles(rank, files.options().kernelNames, files.context());
        return true;
    });
}

void readMemoryTables(CaptureFiles& files, Rank& rank) {
    const auto read = [&](auto data, const auto& isEmpty) {
        return files.readBest(data, files.sourcesOf(data), rank.info, isEmpty);
    };
    MemoryUse memory = read(&Reader::memory, [](const MemoryUse& use) { return use.components.empty(); });
    if (memory.blocks.empty())
        memory.blocks = read(&Reader::memoryBlocks, std::ranges::empty);
    files.reportIfIncomplete(FileKind::MemoryRecords, levelsMissingAfterEnd(memory));
    if (memory.modules.empty())
        memory.modules = read(&Reader::moduleMemory, std::ranges::empty);
    std::erase_if(memory.modules, [](const ComponentMemory& each) {
        return each.reserved.isEmpty() || each.reserved.peak()->value == 0;
    });
    if (!memory.components.empty() || !memory.blocks.empty() || !memory.modules.empty() || memory.snapshot)
        rank.memory = std::make_shared<const MemoryUse>(std::move(memory));
}

void labelFromTasks(KernelTable& kernels, const TaskMatch& match, StringPool& strings) {
    KernelLabels labels(strings);
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        const DeviceTask* task = match.taskOfKernel[row];
        if (task != nullptr && kernels.core.at(row) == StringId::None)
            kernels.core[row] = labels.core(task->core);
        if (task != nullptr && kernels.graph.at(row) == noId && task->graph != noId)
            kernels.graph[row] = task->graph;
    }
}

void takeKernelsFrom(const std::vector<DeviceTask>& tasks, std::int64_t untimed, const QString& file, Rank& rank,
                     CaptureFiles& files) {
    const ReadContext context = files.context();
    KernelLabels labels(context.strings);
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
    dropUntimedKernels(kernels, untimed, file, context.diagnostics);
    rank.kernels = std::move(kernels);
    rank.hasKernelTable = true;
    settleKernels(files, rank, file, !rank.kernels.core.contains(context.strings.intern(cores::gpu)));
}

} // namespace npulens
