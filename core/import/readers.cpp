#include "core/import/readers.h"

#include "core/import/database/communication_database.h"
#include "core/import/database/database_kernels.h"
#include "core/import/database/database_launches.h"
#include "core/import/snapshot/snapshot_reader.h"
#include "core/import/tables/memory_readers.h"
#include "core/import/tables/statistics_table.h"
#include "core/import/tables/step_tables.h"
#include "core/import/trace/foreign_reader.h"

#include <QFileInfo>

namespace npulens {
namespace {

// These fit a reader's own signature to the table.
template <auto read>
auto ofSlices(const ReadRequest& request) {
    return read(request.paths, request.context);
}

template <auto read>
auto ofFile(const ReadRequest& request) {
    return read(request.paths.first(), request.context);
}

template <auto read>
auto ofDatabase(const ReadRequest& request) {
    return read(Database(request.paths.first(), &request.context.progress), request.context);
}

bool keepsAllColumns(const LoadOptions& options) {
    return options.withAllColumns && !options.forClusterOutput;
}

RecordedKernels kernelsOfCsv(const ReadRequest& request) {
    return readKernelCsv(request.paths, keepsAllColumns(request.options), request.context);
}

KernelTable kernelsOfFirstDatabase(const ReadRequest& request, bool withAllColumns) {
    for (const QString& other : request.paths.mid(1))
        request.context.diagnostics.push_back(
            {"unsupported-input", Diagnostic::Level::Loss, other,
             Text::tr("The capture has several databases, and this one was left out."),
             Text::tr("To see another, open its file.")});
    const Database database(request.paths.first(), &request.context.progress);
    readDatabaseInfo(database, request.info);
    return readDatabaseKernels(database, withAllColumns, request.context);
}

RecordedKernels kernelsOfDatabase(const ReadRequest& request) {
    RecordedKernels result{kernelsOfFirstDatabase(request, keepsAllColumns(request.options))};
    request.context.progress.advance(QFileInfo(request.paths.first()).size());
    return result;
}

LaunchEvents launchesOfTrace(const ReadRequest& request) {
    TraceOptions options = request.options.trace;
    options.rankLabel = request.info.traceLabel;
    // An excerpt, whose ranks have labels, is written in the profiler's words.
    return request.info.isForeignTrace && options.rankLabel.isEmpty()
               ? readForeignTrace(request.paths, options, request.context)
               : readTrace(request.paths, options, request.context);
}

LaunchEvents launchesOfDatabase(const ReadRequest& request) {
    const KernelTable kernels =
        request.ownKernels != nullptr ? *request.ownKernels : kernelsOfFirstDatabase(request, false);
    LaunchEvents events = readDatabaseLaunches(request.paths.first(), kernels, request.options.trace, request.context);
    request.context.progress.advance(QFileInfo(request.paths.first()).size());
    return events;
}

MemoryUse memoryOfCsv(const ReadRequest& request) {
    MemoryUse memory;
    memory.components = readLevelCsv(request.paths.first(), request.context);
    return memory;
}

CaptureInfo infoOfDatabase(const ReadRequest& request) {
    CaptureInfo info = request.info;
    readDatabaseInfo(Database(request.paths.first()), info);
    return info;
}

bool isHeadOfTrace(const QByteArray& head) {
    return head.contains("\"traceEvents\"") || head.contains("\"deviceProperties\"") ||
           head.contains("\"distributedInfo\"") ||
           (head.contains("\"ph\"") && (head.contains("\"pid\"") || head.contains("\"ts\"")));
}

} // namespace

const std::vector<Reader>& readers() {
    using Role = Reader::Role;
    static const std::vector<Reader> table{
        {.kind = FileKind::KernelDetails,
         .name = "kernel_details.csv",
         .knowsHeader = [](const CsvHeader& header) { return isKernelHeader(header) && !header.find({"opname"}); },
         .kernels = {1, kernelsOfCsv}},
        {.kind = FileKind::OpSummary,
         .name = R"(^op_summary(?:_\d+)*\.csv$)",
         .family = FileKind::KernelDetails,
         .knowsHeader = isKernelHeader,
         .kernels = {3, kernelsOfCsv}},
        {.kind = FileKind::TaskList,
         .name = R"(^task_time(?:_\d+)*\.csv$)",
         .knowsHeader = isTaskListHeader,
         .tasks = {1, ofSlices<readTaskListCsv>}},
        {.kind = FileKind::OpStatistics,
         .name = R"(^op_statistic(?:_\d+)*\.csv$)",
         .knowsHeader = isStatisticsHeader,
         .totals = {1, ofSlices<readStatisticsCsv>}},
        {.kind = FileKind::StepTimes,
         .name = "step_trace_time.csv",
         .knowsHeader = isStepTimeHeader,
         .stepTimes = {1, ofSlices<readStepTimeCsv>}},
        {.kind = FileKind::FrameworkTrace,
         .name = "trace_view.json",
         .knowsJson = isHeadOfTrace,
         .launches = {1, launchesOfTrace}},
        {.kind = FileKind::MsprofTrace,
         .name = R"(^msprof(?:_\d+)*\.json$)",
         .family = FileKind::FrameworkTrace,
         .launches = {3, launchesOfTrace}},
        {.kind = FileKind::FrameworkDatabase,
         .name = R"(^ascend_[a-z]+_profiler(?:_(\d{1,9}))?\.db$)",
         .knowsDatabase = [](const Database& file) { return file.hasTable("PYTORCH_API"); },
         .kernels = {2, kernelsOfDatabase},
         .launches = {2, launchesOfDatabase},
         .memory = {2, ofDatabase<readDatabaseMemory>},
         .info = {1, infoOfDatabase}},
        {.kind = FileKind::MsprofDatabase,
         .name = R"(^msprof(?:_\d+)*\.db$)",
         .family = FileKind::FrameworkDatabase,
         .knowsDatabase =
             [](const Database& file) {
                 return file.hasTable("STRING_IDS") && (file.hasTable("TASK") || file.hasTable("CANN_API"));
             },
         .kernels = {4, kernelsOfDatabase},
         .launches = {4, launchesOfDatabase},
         .memory = {3, ofDatabase<readDatabaseMemory>},
         .info = {2, infoOfDatabase}},
        {.kind = FileKind::AnalysisDatabase,
         .name = "analysis.db",
         .knowsDatabase = [](const Database& file) { return file.hasTable("StepTraceTime"); },
         .stepTimes = {2, ofDatabase<readDatabaseStepTimes>},
         .calls = {2, ofDatabase<readDatabaseCalls>},
         .links = {2, ofDatabase<readDatabaseLinks>}},
        {.kind = FileKind::MemoryRecords, .name = "memory_record.csv", .memory = {1, memoryOfCsv}},
        {.kind = FileKind::MemoryBlocks, .name = "operator_memory.csv", .memoryBlocks = {1, ofFile<readBlockCsv>}},
        {.kind = FileKind::ModuleMemory, .name = "npu_module_mem.csv", .moduleMemory = {1, ofFile<readLevelCsv>}},
        // It has no name of its own, and never joins a capture: see discover/snapshot_files.h.
        {.kind = FileKind::MemorySnapshot, .name = "", .memory = {4, ofFile<readMemorySnapshot>}},
        {.kind = FileKind::Calls, .name = "communication.json", .calls = {1, ofFile<readCallJson>}},
        {.kind = FileKind::Links, .name = "communication_matrix.json", .links = {1, ofFile<readLinkJson>}},
        {.kind = FileKind::CommunicationDatabase,
         .name = "communication_analyzer.db",
         .calls = {3, ofDatabase<readDatabaseCalls>},
         .links = {3, ofDatabase<readDatabaseLinks>}},
        {.kind = FileKind::ProfilerInfo, .name = R"(^profiler_info(?:_(\d{1,9}))?\.json$)", .role = Role::Description},
        {.kind = FileKind::ProfilerMetadata, .name = "profiler_metadata.json", .role = Role::Description},
        // It stands for a whole capture, and is found by its folder; see core/import/digest.
        {.kind = FileKind::Digest, .name = "digest"},
        {.kind = FileKind::ClusterStepTimes, .name = "cluster_step_trace_time.csv", .role = Role::Summary},
        {.kind = FileKind::ClusterCalls, .name = "cluster_communication.json", .role = Role::Summary},
        {.kind = FileKind::ClusterLinks, .name = "cluster_communication_matrix.json", .role = Role::Summary},
        {.kind = FileKind::ClusterGroups, .name = "communication_group.json", .role = Role::Summary},
        {.kind = FileKind::ClusterDatabase,
         .name = "cluster_analysis.db",
         .role = Role::Summary,
         .knowsDatabase =
             [](const Database& file) {
                 return file.hasTable("ClusterStepTraceTime") || file.hasTable("ClusterCommunicationTime") ||
                        file.hasTable("ClusterCommAnalyzerTime");
             }},
    };
    return table;
}

const Reader& readerOf(FileKind kind) {
    return *std::ranges::find(readers(), kind, &Reader::kind);
}

} // namespace npulens
