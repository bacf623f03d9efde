#include "core/import/database/database_lanes.h"

#include "core/import/database/database_counters.h"
#include "core/import/tables/kernel_labels.h"

#include <QSet>

#include <map>

namespace npulens {
namespace {

void readCannCalls(const Database& database, const DatabaseStrings& text, StringPool& strings, LaneEvents& lanes) {
    static const std::map<std::int64_t, std::string> levels{
        {RuntimeApi, "Runtime@"}, {HcclApi, "Hccl@"}, {NodeApi, "Node@"}, {ModelApi, "Model@"}, {AclApi, "AscendCL@"}};
    std::map<std::pair<std::int64_t, StringId>, StringId> names;
    database.forEachRow("CANN_API", {"startNs", "endNs", "globalTid", "type", "name"}, [&](const SqlRow& row) {
        auto slice = readSlice(row);
        if (!slice)
            return;
        const auto [name, isNew] = names.try_emplace({row.id(3), text(row, 4)});
        if (const auto level = levels.find(name->first.first); isNew)
            name->second = strings.intern((level != levels.end() ? level->second : "") +
                                          std::string(strings.view(name->first.second)));
        slice->name = name->second;
        lanes.cannCalls.push_back(*slice);
    });
}

void readTasks(const Database& database, const DatabaseStrings& text, const IdMap<HostPoint>& launchers,
               const StringPool& strings, LaneEvents& lanes) {
    QSet<qint64> kernels;
    database.forEachRow("COMPUTE_TASK_INFO", {"globalTaskId"}, [&](const SqlRow& row) { kernels.insert(row.id(0)); });
    QHash<qint64, StringId> operators;
    database.forEachRow("COMMUNICATION_OP", {"opId", "opName"},
                        [&](const SqlRow& row) { operators.insert(row.id(0), text(row, 1)); });
    QHash<qint64, PlaneTask> pieces;
    database.forEachRow(
        "COMMUNICATION_TASK_INFO", {"globalTaskId", "taskType", "opId", "planeId"}, [&](const SqlRow& row) {
            if (operators.contains(row.id(2)))
                pieces.insert(row.id(0),
                              {0, 0, text(row, 1), operators.value(row.id(2)), std::max<std::int64_t>(0, row.id(3))});
        });

    enum Column { Id = 3, Type, Device, Stream, Connection };
    database.forEachRow(
        "TASK", {"startNs", "endNs", "globalPid", "globalTaskId", "taskType", "deviceId", "streamId", "connectionId"},
        [&](const SqlRow& row) {
            const auto slice = readSlice(row);
            const StringId type = text(row, Type);
            if (!slice || kernels.contains(row.id(Id)))
                return;
            const auto piece = pieces.constFind(row.id(Id));
            if (piece != pieces.cend())
                lanes.planeTasks.push_back({slice->start, slice->end, piece->name, piece->operatorName, piece->plane});
            // A mixed kernel has a second task, and an operator's pieces share its connection.
            if (!isKernelTask(strings.view(type), strings.view(type)))
                lanes.otherTasks.push_back(
                    {.start = slice->start,
                     .duration = slice->end - slice->start,
                     .name = type,
                     .device = row.id(Device),
                     .stream = row.id(Stream),
                     .operatorAt = launchers.value(piece == pieces.cend() ? row.id(Connection) : noId)});
        });
}

} // namespace

std::optional<HostSlice> readSlice(const SqlRow& row) {
    const auto start = row.integer(0);
    const auto end = row.integer(1);
    if (!start || !end || *start < 0 || *end < *start || !isPlausibleInterval(*start, *end - *start))
        return std::nullopt;
    return HostSlice{*start, *end, row.integer(2).value_or(0) & 0xFFFF'FFFF};
}

void readDatabaseLanes(const Database& database, const DatabaseStrings& text, const IdMap<HostPoint>& launchers,
                       StringPool& strings, LaneEvents& lanes) {
    readCannCalls(database, text, strings, lanes);
    readTasks(database, text, launchers, strings, lanes);
    lanes.counters = readDatabaseCounters(database, text, strings);
    database.forEachRow("NPU_MEM", {"type", "timestampNs", "hbm"}, [&](const SqlRow& row) {
        if (strings.view(text(row, 0)) == "device" &&
            isPlausibleInterval(row.integer(1).value_or(-1), row.integer(2).value_or(-1)))
            lanes.deviceMemory.push_back({*row.integer(1), *row.integer(2)});
    });
}

} // namespace npulens
