#include "core/import/database/database_kernels.h"

#include "core/import/assemble/completeness.h"
#include "core/import/database/database_columns.h"
#include "core/import/discover/job_metadata.h"
#include "core/import/tables/kernel_labels.h"
#include "core/model/core_kind.h"

#include <QSet>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace npulens {
namespace {

/// Takes startNs and endNs from the first two columns.
bool readInterval(const SqlRow& row, Kernel& kernel) {
    const auto start = row.integer(0);
    const auto end = row.integer(1);
    if (!start || !end || *start < 0 || *end < *start || !isPlausibleInterval(*start, *end - *start))
        return false;
    kernel.start = *start;
    kernel.duration = *end - *start;
    return true;
}

class KernelReader {
public:
    KernelReader(const Database& database, ReadContext context)
        : m_database(database), m_context(context), m_text(database, context.strings), m_labels(context.strings) {}

    KernelTable read(bool withAllColumns) {
        readDescriptions("COMPUTE_TASK_INFO", KernelRole::Compute);
        m_hasComputeDescriptions = !m_descriptions.empty();
        readDescriptions("COMMUNICATION_SCHEDULE_TASK_INFO", KernelRole::CommunicationHelper);
        markPieces();
        std::vector<Kernel> communication = readCommunication();
        readTasks(communication);
        for (const Kernel& kernel : communication)
            m_kernels.append(kernel);
        readOtherColumns(m_kernels.size() - std::ssize(communication), withAllColumns);
        readCounters(withAllColumns);
        if (!m_undescribed.isEmpty())
            m_context.diagnostics.push_back(incompleteTable(
                m_database.path(),
                Text::tr("Kernels that ran but are missing from COMPUTE_TASK_INFO: %1.").arg(m_undescribed.size())));
        reportBrokenLinks(m_text.dangling(), m_database.path(), m_context.diagnostics);
        m_kernels.finish();
        return std::move(m_kernels);
    }

private:
    struct Description {
        Kernel kernel;
        std::vector<qsizetype> rows; ///< Several where a graph was replayed.
    };

    /// By the globalTaskId in the row's first column.
    const Description* descriptionOf(const SqlRow& row) const {
        const auto found = m_descriptions.find(row.integer(0).value_or(noId));
        return found != m_descriptions.end() ? &found->second : nullptr;
    }

    void readDescriptions(const QString& table, KernelRole role) {
        m_database.forEachRow(table,
                              {"globalTaskId", "name", "opType", "taskType", "inputDataTypes", "outputDataTypes",
                               "inputShapes", "outputShapes", "inputFormats", "outputFormats", "opState", "blockNum",
                               "mixBlockNum", "blockDim", "mixBlockDim", "hf32Eligible"},
                              [&](const SqlRow& row) {
                                  Kernel kernel{0,
                                                0,
                                                m_text(row, 1),
                                                m_text(row, 2),
                                                m_text(row, 3),
                                                m_text(row, 4),
                                                m_text(row, 5),
                                                m_text(row, 6),
                                                m_text(row, 7),
                                                m_text(row, 8),
                                                m_text(row, 9),
                                                role};
                                  kernel.shapeState = shapeStateOf(m_context.strings.view(m_text(row, 10)));
                                  // Where there is a blockNum, blockDim is the id of a text.
                                  const int blocks = row.integer(11) ? 11 : 13;
                                  kernel.blocks = row.id(blocks);
                                  kernel.mixBlocks = row.id(blocks + 1);
                                  kernel.cube.usesHf32 = m_context.strings.view(m_text(row, 15)) == "YES";
                                  m_labels.normalise(kernel);
                                  m_descriptions.insert_or_assign(row.integer(0).value_or(noId), Description{kernel});
                              });
    }

    /// COMPUTE_TASK_INFO also describes the pieces of communication operators that run on a core.
    void markPieces() {
        for (auto& [id, description] : m_descriptions)
            if (description.kernel.role == KernelRole::Communication)
                description.kernel.role = KernelRole::CommunicationHelper;
        m_database.forEachRow("COMMUNICATION_TASK_INFO", {"globalTaskId"}, [this](const SqlRow& row) {
            if (const auto piece = m_descriptions.find(row.id(0)); piece != m_descriptions.end())
                piece->second.kernel.role = KernelRole::CommunicationHelper;
        });
    }

    std::vector<Kernel> readCommunication() {
        std::vector<Kernel> operators;
        std::int64_t bad = 0;
        const StringId core = m_context.strings.intern(cores::communication);
        m_database.forEachRow("COMMUNICATION_OP", {"startNs", "endNs", "opName", "opType", "connectionId", "deviceId"},
                              [&](const SqlRow& row) {
                                  Kernel kernel{.name = m_text(row, 2),
                                                .type = m_text(row, 3),
                                                .core = core,
                                                .device = row.id(5),
                                                .connection = row.id(4)};
                                  m_labels.normalise(kernel);
                                  if (readInterval(row, kernel))
                                      operators.push_back(kernel);
                                  else
                                      ++bad;
                              });
        m_database.reportBadRows("COMMUNICATION_OP", bad, m_context.diagnostics);
        return operators;
    }

    /// A communication operator learns its device and graph from its pieces, which share its connection id.
    void readTasks(std::vector<Kernel>& communication) {
        enum Column { Start, End, Id, Connection, Device, Graph, Stream, Type };
        QHash<qint64, std::optional<Kernel>> pieces;
        for (const Kernel& kernel : communication)
            pieces.insert(kernel.connection, std::nullopt);
        pieces.remove(noId);
        const auto readRow = [&](const SqlRow& row) {
            const auto description = m_descriptions.find(row.integer(Id).value_or(noId));
            if (description == m_descriptions.end()) {
                // Whole databases have a few such tasks too, so they count only where no kernel is described.
                if (!m_hasComputeDescriptions && isKernelTask({}, m_context.strings.view(m_text(row, Type))))
                    m_undescribed.insert(row.id(Id));
                if (const auto piece = pieces.find(row.id(Connection)); piece != pieces.end() && !*piece)
                    *piece = Kernel{.device = row.id(Device), .graph = row.id(Graph)};
                return;
            }
            Kernel kernel = description->second.kernel;
            if (!readInterval(row, kernel))
                return;
            kernel.connection = row.id(Connection);
            kernel.device = row.id(Device);
            kernel.graph = row.id(Graph);
            kernel.stream = row.id(Stream);
            if (kernel.core == StringId::None)
                kernel.core = m_labels.core(m_text(row, Type));
            description->second.rows.push_back(m_kernels.size());
            m_kernels.append(kernel);
        };
        m_database.forEachRow(
            "TASK", {"startNs", "endNs", "globalTaskId", "connectionId", "deviceId", "modelId", "streamId", "taskType"},
            readRow);
        m_database.reportBadRows(
            "COMPUTE_TASK_INFO",
            std::ranges::count_if(m_descriptions, [](const auto& entry) { return entry.second.rows.empty(); }),
            m_context.diagnostics);

        for (Kernel& kernel : communication) {
            if (const auto piece = pieces.value(kernel.connection)) {
                kernel.graph = piece->graph;
                kernel.device = kernel.device == noId ? piece->device : kernel.device;
            }
        }
    }

    void readOtherColumns(qsizetype firstOperator, bool withAllColumns) {
        // The rows come as they did before, so each one that made a kernel stands for the next kernel.
        qsizetype last = -1;
        const auto nextIf = [&last](bool madeKernel, const SqlRow& row) {
            Kernel kernel;
            const int count = static_cast<int>(madeKernel && readInterval(row, kernel));
            last += count;
            return std::span<const qsizetype>(&last, count);
        };
        if (withAllColumns) {
            for (const char* table : {"COMPUTE_TASK_INFO", "COMMUNICATION_SCHEDULE_TASK_INFO"})
                m_columns.readTable(table, {"globalTaskId"}, [this](const SqlRow& row) {
                    const Description* description = descriptionOf(row);
                    return description != nullptr ? std::span(description->rows) : std::span<const qsizetype>();
                });
            m_columns.readTable("TASK", {"startNs", "endNs", "globalTaskId"}, [&](const SqlRow& row) {
                return nextIf(last + 1 < firstOperator && m_descriptions.contains(row.integer(2).value_or(noId)), row);
            });
        }
        last = firstOperator - 1;
        // Without analysis.db, nothing else gives the size of an operator.
        m_columns.readTable(
            "COMMUNICATION_OP", {"startNs", "endNs"},
            [&](const SqlRow& row) { return nextIf(last + 1 < m_kernels.size(), row); },
            withAllColumns ? QStringList() : QStringList{"count", "dataType"});
    }

    void readCounters(bool withAllColumns) {
        struct Counter {
            QString name;
            bool isRatio = false;
            QList<float>* values = nullptr;
        };
        std::unordered_map<std::int64_t, Counter> wanted;
        for (auto text = m_text.all().cbegin(); text != m_text.all().cend(); ++text) {
            const std::string_view name = m_context.strings.view(*text);
            if (name.ends_with("_ratio"))
                wanted[text.key()] = {pipeOfCounter(m_context.strings.text(*text)), true};
            else if (name == "aic_total_time" || name == "aiv_total_time" || name == "aic_total_cycles" ||
                     name == "aic_cube_fops")
                wanted[text.key()] = {m_context.strings.text(*text)};
        }
        std::map<QString, QList<float>> totals;
        const auto readRow = [&](const SqlRow& row) {
            if (const Description* description = withAllColumns ? descriptionOf(row) : nullptr)
                m_columns.addCounter(row, description->rows);
            const auto found = wanted.find(row.integer(1).value_or(noId));
            if (found == wanted.end())
                return;
            const Description* description = descriptionOf(row);
            if (description == nullptr)
                m_undescribed.insert(row.id(0));
            const auto value = row.real(2);
            if (description == nullptr || !value)
                return;
            Counter& counter = found->second;
            if (counter.values == nullptr) {
                counter.values = counter.isRatio ? &m_kernels.pipeRatios[counter.name] : &totals[counter.name];
                counter.values->resize(m_kernels.size(), std::numeric_limits<float>::quiet_NaN());
            }
            QList<float>& values = *counter.values;
            // Replays share an id; their counters come in the order of their tasks.
            const auto unset = std::ranges::partition_point(description->rows,
                                                            [&](qsizetype at) { return !std::isnan(values.at(at)); });
            if (unset != description->rows.end())
                values[*unset] = static_cast<float>(*value);
        };
        // About half of the rows are wanted, and SQLite takes longer to test a row than to hand it over.
        if (withAllColumns || !wanted.empty())
            m_database.forEachRow("TASK_PMU_INFO", {"globalTaskId", "name", "value"}, readRow);
        for (const auto& [name, values] : totals)
            takeTotals(name, values);
    }

    void takeTotals(const QString& name, const QList<float>& values) {
        const bool isTime = name.endsWith("_time");
        float CubeCounters::*const counter = name == "aic_total_time"     ? &CubeCounters::time
                                             : name == "aic_total_cycles" ? &CubeCounters::cycles
                                             : name == "aic_cube_fops"    ? &CubeCounters::flops
                                                                          : nullptr;
        for (qsizetype row = 0; row < values.size(); ++row) {
            if (isTime && !isPossibleCoreTime(values[row], m_kernels.duration.at(row)))
                m_kernels.hasSoundCounters[row] = false;
            if (counter != nullptr && std::isfinite(values[row]))
                m_kernels.cube[row].*counter = values[row];
        }
    }

    const Database& m_database;
    ReadContext m_context;
    DatabaseStrings m_text;
    KernelLabels m_labels;
    /// Rows come nearly in the order of their ids. This table keeps neighbours together, where QHash would scatter
    /// them.
    std::unordered_map<std::int64_t, Description> m_descriptions;
    bool m_hasComputeDescriptions = false;
    QSet<qint64> m_undescribed;
    KernelTable m_kernels;
    DatabaseColumns m_columns{m_database, m_text, m_context.strings, m_kernels};
};

} // namespace

KernelTable readDatabaseKernels(const Database& database, bool withAllColumns, ReadContext context) {
    if (!database.hasTable("STRING_IDS"))
        throw Error("unreadable-file", database.path(), Text::tr("The database has no profiler tables."),
                    Text::tr("Copy it from the server again, or export the capture again."));
    return KernelReader(database, context).read(withAllColumns);
}

void readDatabaseInfo(const Database& database, CaptureInfo& info) {
    info.detectsCollections = info.detectsCollections || database.hasTable("GC_RECORD");
    database.forEachRow("NPU_INFO", {"name"}, [&](const SqlRow& row) { info.chip = row.text(0); });
    database.forEachRow("HOST_INFO", {"hostUid", "hostName"}, [&](const SqlRow& row) {
        info.hostUid = row.text(0);
        info.host = row.text(1);
    });
    database.forEachRow("META_DATA", {"name", "value"},
                        [&](const SqlRow& row) { readJobMetadata(row.text(0), row.text(1), info); });
    database.forEachRow("RANK_DEVICE_MAP", {"rankId", "deviceId"}, [&](const SqlRow& row) {
        info.device = row.integer(1);
        if (!info.rank && row.id(0) != noId)
            info.rank = row.id(0);
    });
    database.forEachRow("SESSION_TIME_INFO", {"endTimeNs"}, [&](const SqlRow& row) {
        if (!info.endTime && row.id(0) != noId)
            info.endTime = row.id(0);
    });
}

} // namespace npulens
