#include "core/import/discover/capture_info.h"

#include "core/import/database/database_kernels.h"
#include "core/import/discover/first_times.h"
#include "core/import/discover/job_metadata.h"
#include "core/import/tables/csv_readers.h"
#include "core/import/trace/gpu_trace.h"
#include "core/io/files.h"

#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace npulens {
namespace {

constexpr Ns second = 1'000'000'000;

/// `read` returns false unless the text is a JSON object.
void readDescription(const QString& path, Diagnostics& diagnostics,
                     const std::function<bool(const QByteArray&)>& read) {
    Text cause;
    try {
        cause = read(readSmallText(path)) ? Text() : Text::tr("The file is not a valid JSON object.");
    } catch (const Error& error) {
        cause = error.diagnostic().cause;
    }
    if (!cause.isEmpty())
        diagnostics.push_back(
            {"unreadable-file", Diagnostic::Level::Warning, path, cause,
             Text::tr("The rank and the versions that it records are taken from elsewhere, if possible.")});
}

QJsonObject readObject(const QString& path, Diagnostics& diagnostics) {
    QJsonDocument document;
    readDescription(path, diagnostics,
                    [&](const QByteArray& text) { return (document = QJsonDocument::fromJson(text)).isObject(); });
    return document.object();
}

/// Numbers are also written as strings, and -1 means none.
void fillNumber(std::optional<std::int64_t>& field, const QJsonValue& value) {
    bool valid = value.isDouble();
    const qint64 number = valid ? value.toInteger(noId) : value.toString().toLongLong(&valid);
    if (!field && valid && idOrNone(number) != noId)
        field = number;
}

/// Versions differ in the underscore before a name, in the order of a list, and in whether one value is a list.
void readProfilerOptions(const QJsonObject& options, const QString& prefix, CaptureInfo& info) {
    for (auto option = options.begin(); option != options.end(); ++option) {
        const QString name = prefix + option.key().mid(option.key().startsWith('_') ? 1 : 0);
        const QJsonValue value = option.value();
        if (value.isObject() && prefix.isEmpty()) {
            readProfilerOptions(value.toObject(), name + '.', info);
        } else if (name != "profiler_level") {
            QStringList words =
                value.isArray() ? value.toVariant().toStringList() : QStringList{value.toVariant().toString()};
            words.sort();
            const QString text = words.join(", ");
            info.profilerOptions.insert(name, text.isEmpty() ? "false" : text);
        }
    }
}

void readProfilerInfo(const QJsonObject& object, CaptureInfo& info) {
    for (const char* part : {"common_config", "experimental_config"})
        readProfilerOptions(object["config"][QLatin1String(part)].toObject(), {}, info);
    fillNumber(info.rank, object["rank_id"]);
    fillNumber(info.endTime, object["end_info"]["collectionTimeEnd"]);
    info.cannVersion = object["cann_version"].toString();
    info.level = object["config"]["experimental_config"]["_profiler_level"].toString();
    info.detectsCollections = object["config"]["experimental_config"]["_gc_detect_threshold"].isDouble();
    info.frameworkVersion = object["torch_npu_version"].toString(object["ms_version"].toString());
    if (object.contains("ms_version"))
        info.framework = "MindSpore";
    else if (object.contains("config"))
        info.framework = "torch_npu";
}

std::optional<std::int64_t> deviceOfFirstRow(const QString& table) {
    try {
        const auto layout = findCsvLayout(table, isKernelHeader);
        const CsvColumn column = layout ? layout->header.find({"deviceid"}) : CsvColumn();
        if (!column)
            return std::nullopt;
        for (CsvRecords records(table, layout->delimiter); records.next();) {
            if (records.line() > layout->headerLine && column.index < std::ssize(records.cells())) {
                std::optional<std::int64_t> device;
                fillNumber(device, QString::fromUtf8(bytesOf(records.cells()[column.index])));
                return device;
            }
        }
    } catch (const Error&) {
        // The table's own reader reports it.
    }
    return std::nullopt;
}

void readDeviceInfo(const QString& folder, Capture& capture) {
    CaptureInfo& info = capture.info;
    for (const QString& file : entriesStartingWith(folder, "info.json", QDir::Files)) {
        if (file.endsWith(".done"))
            continue;
        const QJsonObject object = readObject(file, capture.diagnostics);
        fillNumber(info.rank, object["rank_id"]);
        info.host = object["hostname"].toString();
        fillNumber(info.cubeCores, object["DeviceInfo"][0]["ai_core_num"]);
        fillNumber(info.vectorCores, object["DeviceInfo"][0]["aiv_num"]);
        fillNumber(info.ratedMegahertz, object["DeviceInfo"][0]["aic_frequency"]);
    }
}

void readMsprofDevice(Capture& capture) {
    const QStringList devices = entriesStartingWith(capture.folder, "device_", QDir::Dirs);
    if (devices.isEmpty() && capture.has(FileKind::OpSummary) && !capture.has(FileKind::ProfilerInfo) &&
        QFileInfo(capture.folder).fileName().startsWith("PROF_"))
        capture.device = deviceOfFirstRow(capture.files[FileKind::OpSummary].first());
    if (devices.isEmpty())
        return;
    fillNumber(capture.device, QFileInfo(devices.first()).fileName().section('_', 1));
    readDeviceInfo(devices.first(), capture);
}

/// A framework's capture keeps its device's description in the msprof capture inside it.
void readNestedDevice(Capture& capture) {
    for (const QString& nested : entriesStartingWith(capture.folder, "PROF_", QDir::Dirs))
        for (const QString& device : entriesStartingWith(nested, "device_", QDir::Dirs))
            if (!capture.info.cubeCores)
                readDeviceInfo(device, capture);
}

void readNames(Capture& capture) {
    const QString folderName = QFileInfo(capture.folder).fileName();
    CaptureInfo& info = capture.info;
    static const QRegularExpression rankInName(R"((?:^|[^a-z])rank[_-]?(\d{1,9})(?!\d))");
    fillNumber(info.rank, rankInName.match(folderName.toLower()).captured(1));
    // The default name begins with the host's. One that begins with the rank was chosen by the user.
    static const QRegularExpression hostInName(R"(^(?!rank|worker)(.+)_\d+_\d{14,17}_ascend_(?:pt|ms)$)");
    if (info.host.isEmpty())
        info.host = hostInName.match(folderName).captured(1);
    capture.time.ended = info.endTime;
    if (const auto time = timeInName(folderName))
        capture.time.named = *time * second;
    if (!info.endTime)
        info.endTime = capture.time.named;

    const bool hasMindSporeDatabase =
        capture.has(FileKind::FrameworkDatabase) &&
        QFileInfo(capture.files[FileKind::FrameworkDatabase].first()).fileName().contains("mindspore");
    if (folderName.endsWith("_ascend_ms") || hasMindSporeDatabase)
        info.framework = "MindSpore";
    else if (info.framework.isEmpty() && (capture.has(FileKind::OpSummary) || capture.has(FileKind::MsprofDatabase)))
        info.framework = "msprof";
}

} // namespace

void measureTime(Capture& capture) {
    CaptureTime& time = capture.time;
    for (const auto& [kind, paths] : capture.files) {
        const bool lacksTime = !time.ended && !time.measured;
        if (kind == FileKind::KernelDetails || kind == FileKind::OpSummary) {
            for (const Kernel& kernel : lacksTime ? firstKernelsOf(paths.first()) : std::vector<Kernel>())
                time.measured = std::max(time.measured, ifCalendarTime(kernel.start));
        } else if ((kind == FileKind::FrameworkTrace || kind == FileKind::MsprofTrace) && lacksTime) {
            time.measured = timeOfTrace(paths.first());
        } else if ((kind == FileKind::FrameworkDatabase || kind == FileKind::MsprofDatabase) &&
                   (lacksTime || !capture.has(FileKind::ProfilerMetadata))) {
            try {
                const Database database(paths.first());
                CaptureInfo info;
                readDatabaseInfo(database, info);
                capture.info.worldSize = capture.info.worldSize ? capture.info.worldSize : info.worldSize;
                time.ended = time.ended ? time.ended : info.endTime;
                if (lacksTime && !time.ended)
                    database.forEachRow(
                        "TASK", {"startNs"}, [&time](const SqlRow& row) { time.measured = ifCalendarTime(row.id(0)); },
                        "rowid = 1");
            } catch (const Error&) {
                // The database's own reader reports it.
            }
        }
    }
}

void describeCapture(Capture& capture) {
    const auto first = [&capture](FileKind kind) {
        return capture.has(kind) ? capture.files[kind].first() : QString();
    };
    const auto rankOfName = [&](FileKind kind) {
        if (const auto file = recogniseByName(first(kind)); file && !capture.info.rank)
            capture.info.rank = file->rank;
    };
    rankOfName(FileKind::ProfilerInfo);
    if (capture.has(FileKind::ProfilerInfo))
        readProfilerInfo(readObject(first(FileKind::ProfilerInfo), capture.diagnostics), capture.info);
    rankOfName(FileKind::FrameworkDatabase);
    if (capture.has(FileKind::ProfilerMetadata))
        readDescription(first(FileKind::ProfilerMetadata), capture.diagnostics,
                        [&](const QByteArray& text) { return readJobMetadata(text, capture.info); });
    if (capture.has(FileKind::FrameworkTrace) && !capture.has(FileKind::ProfilerInfo))
        readGpuTraceInfo(first(FileKind::FrameworkTrace), capture.info);
    readMsprofDevice(capture);
    if (capture.has(FileKind::KernelDetails) || capture.has(FileKind::FrameworkDatabase))
        readNestedDevice(capture);
    for (const FileKind kind : {FileKind::FrameworkDatabase, FileKind::MsprofDatabase}) {
        try {
            if (capture.has(kind) && !capture.info.rank)
                readDatabaseInfo(Database(first(kind)), capture.info);
        } catch (const Error&) {
            // The database's own reader reports it.
        }
    }
    readNames(capture);
}

} // namespace npulens
