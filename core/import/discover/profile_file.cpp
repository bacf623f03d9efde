#include "core/import/discover/profile_file.h"

#include "core/import/discover/unpack.h"
#include "core/import/tables/csv_readers.h"
#include "core/import/tables/step_tables.h"
#include "core/io/database.h"

#include <QDateTime>
#include <QRegularExpression>

namespace npulens {
namespace {

QFileInfo plainName(const QString& path) {
    return QFileInfo(isCompressedFile(path) ? path.chopped(3) : path);
}

ProfileFile withPartsOfName(const QString& path) {
    static const QRegularExpression parts(R"(^(.*?)(?:_slice_(\d{1,9}))?(?:_(\d{14}|\d{17}))?$)");
    const auto match = parts.match(plainName(path).completeBaseName().toLower());
    return {.path = path,
            .stem = match.captured(1),
            .slice = match.captured(2).toLongLong(),
            .exportTime = match.capturedLength(3) > 0 ? timeInName(match.captured(3)).value_or(0) : 0};
}

std::optional<FileKind> kindOfDatabase(const QString& path) {
    const Database database(path);
    if (database.hasTable("PYTORCH_API"))
        return FileKind::FrameworkDatabase;
    if (database.hasTable("STRING_IDS") && (database.hasTable("TASK") || database.hasTable("CANN_API")))
        return FileKind::MsprofDatabase;
    if (database.hasTable("StepTraceTime"))
        return FileKind::AnalysisDatabase;
    if (database.hasTable("ClusterStepTraceTime") || database.hasTable("ClusterCommunicationTime"))
        return FileKind::ClusterDatabase;
    return std::nullopt;
}

std::optional<FileKind> kindOfCsv(const QString& path) {
    std::optional<FileKind> kind;
    findCsvLayout(path, [&kind](const CsvHeader& header) {
        if (isKernelHeader(header))
            kind = header.find({"opname"}) ? FileKind::OpSummary : FileKind::KernelDetails;
        else if (isTaskListHeader(header))
            kind = FileKind::TaskList;
        else if (isStepTimeHeader(header))
            kind = FileKind::StepTimes;
        return kind.has_value();
    });
    return kind;
}

std::optional<FileKind> kindOfContent(const QString& path) {
    constexpr qint64 headBytes = 16 << 10;
    if (isCompressedFile(path)) {
        // The start of a database does not say what it holds.
        std::optional<FileKind> kind;
        withPlainHead(path, headBytes * 16, [&kind](const QString& head) { kind = kindOfContent(head); });
        return kind;
    }
    QByteArray head = readHead(path, headBytes);
    if (head.startsWith("SQLite format 3"))
        return kindOfDatabase(path);
    if (head.startsWith("\xEF\xBB\xBF"))
        head.remove(0, 3);
    head = head.trimmed();
    if (!head.startsWith('[') && !head.startsWith('{'))
        return kindOfCsv(path);
    const bool isTrace = head.contains("\"traceEvents\"") || head.contains("\"deviceProperties\"") ||
                         head.contains("\"distributedInfo\"") || (head.contains("\"ph\"") && head.contains("\"pid\""));
    return isTrace ? std::optional(FileKind::FrameworkTrace) : std::nullopt;
}

} // namespace

bool isDatabase(FileKind kind) {
    return kind == FileKind::FrameworkDatabase || kind == FileKind::MsprofDatabase ||
           kind == FileKind::AnalysisDatabase || kind == FileKind::CommunicationDatabase ||
           kind == FileKind::ClusterDatabase;
}

bool isOfClusterSummary(FileKind kind) {
    return kind >= FileKind::ClusterStepTimes;
}

bool isDescription(FileKind kind) {
    return kind == FileKind::ProfilerInfo || kind == FileKind::ProfilerMetadata;
}

std::optional<std::int64_t> timeInName(const QString& name) {
    static const QRegularExpression digits(R"((?<!\d)(20\d{6})(\d{6})(?:\d{3})?(?!\d))");
    const auto match = digits.match(name);
    const QDateTime time(QDate::fromString(match.captured(1), "yyyyMMdd"),
                         QTime::fromString(match.captured(2), "HHmmss"), Qt::UTC);
    return time.isValid() ? std::optional<std::int64_t>(time.toSecsSinceEpoch()) : std::nullopt;
}

std::optional<ProfileFile> recogniseByName(const QString& path) {
    // A captured group is the rank.
    static const std::vector<std::pair<QRegularExpression, FileKind>> names{
        {QRegularExpression(R"(^kernel_details\.csv$)"), FileKind::KernelDetails},
        {QRegularExpression(R"(^op_summary(?:_\d+)*\.csv$)"), FileKind::OpSummary},
        {QRegularExpression(R"(^task_time(?:_\d+)*\.csv$)"), FileKind::TaskList},
        {QRegularExpression(R"(^trace_view\.json$)"), FileKind::FrameworkTrace},
        {QRegularExpression(R"(^msprof(?:_\d+)*\.json$)"), FileKind::MsprofTrace},
        {QRegularExpression(R"(^ascend_[a-z]+_profiler(?:_(\d{1,9}))?\.db$)"), FileKind::FrameworkDatabase},
        {QRegularExpression(R"(^msprof(?:_\d+)*\.db$)"), FileKind::MsprofDatabase},
        {QRegularExpression(R"(^profiler_info(?:_(\d{1,9}))?\.json$)"), FileKind::ProfilerInfo},
    };
    static const QHash<QString, FileKind> fixedNames{{"step_trace_time.csv", FileKind::StepTimes},
                                                     {"analysis.db", FileKind::AnalysisDatabase},
                                                     {"memory_record.csv", FileKind::MemoryRecords},
                                                     {"operator_memory.csv", FileKind::MemoryBlocks},
                                                     {"npu_module_mem.csv", FileKind::ModuleMemory},
                                                     {"communication.json", FileKind::Calls},
                                                     {"communication_matrix.json", FileKind::Links},
                                                     {"communication_analyzer.db", FileKind::CommunicationDatabase},
                                                     {"profiler_metadata.json", FileKind::ProfilerMetadata},
                                                     {"cluster_step_trace_time.csv", FileKind::ClusterStepTimes},
                                                     {"cluster_communication.json", FileKind::ClusterCalls},
                                                     {"cluster_communication_matrix.json", FileKind::ClusterLinks},
                                                     {"communication_group.json", FileKind::ClusterGroups},
                                                     {"cluster_analysis.db", FileKind::ClusterDatabase}};
    ProfileFile file = withPartsOfName(path);
    const QString name = file.stem + '.' + plainName(path).suffix().toLower();
    if (const auto fixed = fixedNames.find(name); fixed != fixedNames.end()) {
        file.kind = *fixed;
        return file;
    }
    for (const auto& [pattern, kind] : names) {
        if (const auto match = pattern.match(name); match.hasMatch()) {
            file.kind = kind;
            if (!match.captured(1).isEmpty())
                file.rank = match.captured(1).toLongLong();
            return file;
        }
    }
    return std::nullopt;
}

std::optional<ProfileFile> recogniseByContent(const QString& path) {
    try {
        const auto kind = kindOfContent(path);
        if (!kind)
            return std::nullopt;
        ProfileFile file = withPartsOfName(path);
        file.kind = *kind;
        file.knownByName = false;
        return file;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace npulens
