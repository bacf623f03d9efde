#include "tests/support/sample/sample.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

#include <map>
#include <stdexcept>
#include <zlib.h>

namespace npulens::fixture::sample {
namespace {

constexpr qint64 mebibyte = 1 << 20;

QStringList tensorCells(const std::vector<Tensor>& tensors) {
    QStringList shapes;
    QStringList dtypes;
    for (const Tensor& tensor : tensors) {
        QStringList sizes;
        for (const qint64 size : tensor.shape)
            sizes << QString::number(size);
        shapes << sizes.join(',');
        dtypes << tensor.dtype;
    }
    if (tensors.empty())
        return {"N/A", "N/A", "N/A"};
    return {R"(""")" + shapes.join(';') + R"(""")", dtypes.join(';'), QStringList(dtypes.size(), "ND").join(';')};
}

/// The blocks, and how busy the cube, its loading, the vector unit and its loading are.
QString counterCells(const Task& task) {
    if (task.group || task.core == "AI_CPU")
        return "0,N/A,N/A,N/A,N/A";
    if (task.flops == 0)
        return QString::number(2 * cubeCores) + ",0,0,0.31,0.93";
    const double cube = task.flops / peakFlops * 1e9 / static_cast<double>(task.work);
    return QString::asprintf("%d,%.3f,%s", cubeCores, cube, task.core == "AI_CORE" ? "0.88,0,0" : "0.71,0.83,0.4");
}

QByteArray kernelDetails(const Program& program, int device) {
    QString csv = "Step Id,Device_id,Model ID,Task ID,Stream ID,Name,Type,OP State,Accelerator Core,Start Time(us),"
                  "Duration(us),Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,"
                  "Output Formats,Block Dim,aic_mac_ratio,aic_mte2_ratio,aiv_vec_ratio,aiv_mte2_ratio\n";
    int id = 0;
    for (const Operator& call : program)
        for (const Task& task : call.tasks) {
            QStringList cells{QString::number(call.step), QString::number(device), QString::number(none)};
            cells << (task.group ? "N/A,N/A" : QString("%1,%2").arg(id).arg(computeStream)) << task.name << task.type
                  << (task.group ? "N/A" : "static") << task.core << inMicroseconds(task.device.start)
                  << inMicroseconds(task.device.end - task.device.start) << tensorCells(task.inputs)
                  << tensorCells(task.outputs) << counterCells(task);
            csv += cells.join(',') + '\n';
            ++id;
        }
    return csv.toUtf8();
}

/// As in the profiler's table, a step runs from the end of the last task before it to the end of its own last one.
QByteArray stepTimes(const Program& program, int device) {
    std::map<int, std::array<qint64, 3>> computeCommunicationIdle;
    qint64 busyUntil = program.front().host.start;
    for (const Operator& call : program)
        for (const Task& task : call.tasks) {
            computeCommunicationIdle[call.step][task.group ? 1 : 0] += task.device.end - task.device.start;
            computeCommunicationIdle[call.step][2] += task.device.start - std::exchange(busyUntil, task.device.end);
        }
    QString csv = "Device_id,Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free\n";
    for (const auto& [step, parts] : computeCommunicationIdle)
        csv += QString("%1,%2,%3,%4,0,%4,%5\n")
                   .arg(device)
                   .arg(step)
                   .arg(inMicroseconds(parts[0]), inMicroseconds(parts[1]), inMicroseconds(parts[2]));
    return csv.toUtf8();
}

/// A forward operator's output is kept for its backward operator. Any other lasts until the next operator has read it.
std::vector<Block> blocksOf(const Program& program) {
    std::vector<Block> blocks;
    for (int index = 0; index + 1 < std::ssize(program); ++index) {
        const auto backward = std::ranges::find(program, index, &Operator::forward);
        const Operator& lastReader = backward != program.end() ? *backward : program[index + 1];
        for (const Task& task : program[index].tasks) {
            qint64 bytes = 0;
            for (const Tensor& output : task.outputs)
                bytes += output.bytes();
            if (bytes >= mebibyte && task.type != "IndexPut")
                blocks.push_back({program[index].forward ? task.api : program[index].name, bytes / 1024,
                                  task.call.start + 1'000, lastReader.host.end - 1'000});
        }
    }
    return blocks;
}

void writeMemoryTables(const Program& program, int device, const QString& results) {
    const QString deviceCell = "NPU:" + QString::number(device);
    QString blocks = "Name,Size(KB),Allocation Time(us),Release Time(us),Device Type\n";
    // A parameter has a weight and a gradient of 16 bits, and three optimizer states of 32.
    std::map<qint64, qint64> changes{{captureStart, parametersOfAStage() * 16 / 1024}};
    for (const Block& block : blocksOf(program)) {
        const qint64 released = block.released.value_or(0);
        blocks += QString("%1,%2,%3,%4,%5\n")
                      .arg(block.name, QString::number(block.kilobytes), inMicroseconds(block.allocated),
                           inMicroseconds(released), deviceCell);
        changes[block.allocated] += block.kilobytes;
        changes[released] -= block.kilobytes;
    }
    qint64 level = 0;
    qint64 peak = 0;
    for (auto& [time, kilobytes] : changes)
        peak = std::max(peak, kilobytes = level += kilobytes);
    // The allocator has reserved enough in the steps before the capture.
    const qint64 reservedMebibytes = (peak / 1024 / 256 + 2) * 256;
    QString records = "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Device Type\n";
    for (const auto& [time, kilobytes] : changes)
        records += QString("PTA,%1,%2,%3,%4\n")
                       .arg(inMicroseconds(time), QString::number(static_cast<double>(kilobytes) / 1024, 'g', 15),
                            QString::number(reservedMebibytes), deviceCell);
    writeFile(results + "operator_memory.csv", blocks.toUtf8());
    writeFile(results + "memory_record.csv", records.toUtf8());
    writeFile(results + "npu_module_mem.csv",
              QString("Component,Timestamp(us),Total Reserved(MB),Device\nHCCL,%1,%2,%3\n")
                  .arg(inMicroseconds(captureStart))
                  .arg(3 * hcclMegabytes)
                  .arg(deviceCell)
                  .toUtf8());
}

RankLog communicationOf(const Program& program, int rank) {
    const auto milliseconds = [](qint64 time) { return static_cast<double>(time) / 1e6; };
    RankLog log{rank};
    for (const Operator& call : program)
        for (const Task& task : call.tasks)
            if (task.group)
                log.calls.push_back({*task.group, task.name, call.step, milliseconds(task.device.start - captureStart),
                                     milliseconds(task.device.end - task.device.start), milliseconds(task.work)});
    return log;
}

void writeObject(const QString& path, const QJsonObject& object) {
    writeFile(path, QJsonDocument(object).toJson());
}

void describe(const RankLog& log, qint64 end, const QString& capture) {
    const QJsonObject settings{{"record_shapes", true}, {"profile_memory", true}, {"with_stack", true}};
    const QJsonObject experimental{{"_profiler_level", "Level1"}, {"_mstx", true}, {"_gc_detect_threshold", 1}};
    writeObject(capture + QString("/profiler_info_%1.json").arg(log.rank),
                {{"config", QJsonObject{{"common_config", settings}, {"experimental_config", experimental}}},
                 {"end_info", QJsonObject{{"collectionTimeEnd", end}}},
                 {"torch_npu_version", "2.7.1"},
                 {"cann_version", "8.3.RC1"},
                 {"rank_id", log.rank}});
    const QJsonObject sizes{{"tensor_model_parallel_size", 1},
                            {"pipeline_model_parallel_size", stages},
                            {"data_parallel_size", replicas},
                            {"rank", log.rank},
                            {"world_size", ranks}};
    const QJsonObject environment{{"ASCEND_GLOBAL_LOG_LEVEL", "3"},
                                  {"PYTORCH_NPU_ALLOC_CONF", "expandable_segments:True"}};
    writeObject(capture + "/profiler_metadata.json", {{"synthetic", true},
                                                      {"distributed_args", sizes},
                                                      {"ENV_VARIABLES", environment},
                                                      {"parallel_group_info", declaredGroups(log)}});
    const QJsonObject chip{
        {"ai_core_num", cubeCores}, {"aiv_num", 2 * cubeCores}, {"aic_frequency", QString::number(megahertz)}};
    writeObject(capture + QString("/PROF_1/device_%1/info.json.%1").arg(log.rank % replicas),
                {{"DeviceInfo", QJsonArray{chip}}});
}

void writeCompressed(const QString& path, const QByteArray& content) {
    gzFile file = gzopen(QFile::encodeName(path).constData(), "wb9");
    const bool isWritten =
        file && gzwrite(file, content.data(), static_cast<unsigned>(content.size())) == content.size();
    if (gzclose(file) != Z_OK || !isWritten)
        throw std::runtime_error("cannot write " + path.toStdString());
}

} // namespace

void writeCaptures(const QString& folder) {
    const std::vector<Program> programs = plannedPrograms();
    for (int rank = 0; rank < ranks; ++rank) {
        const Program& program = programs[rank];
        const QString capture = folder + QString("/rank%1_ascend_pt").arg(rank);
        const QString results = capture + "/ASCEND_PROFILER_OUTPUT/";
        const RankLog log = communicationOf(program, rank);
        const int device = rank % replicas;
        describe(log, program.back().host.end, capture);
        writeCalls(log, capture, Export::Text);
        writeFile(results + "step_trace_time.csv", stepTimes(program, device));
        writeMemoryTables(program, device, results);
        // Uncompressed, these two take over a megabyte for each rank.
        writeCompressed(results + "kernel_details.csv.gz", kernelDetails(program, device));
        writeCompressed(results + "trace_view.json.gz", traceOf(program, rank));
    }
}

} // namespace npulens::fixture::sample
