#include "core/import/database/database_streams.h"

#include "core/import/database/database_lanes.h"

#include <QRegularExpression>

namespace npulens {
namespace {

/// By globalTaskId.
IdMap<CopyFacts> readCopyFacts(const Database& database) {
    std::map<std::int64_t, std::string> operations;
    database.forEachRow("ENUM_MEMCPY_OPERATION", {"id", "name"},
                        [&](const SqlRow& row) { operations[row.id(0)] = row.bytes(1); });
    std::vector<IdMap<CopyFacts>::Entry> facts;
    database.forEachRow("MEMCPY_INFO", {"globalTaskId", "size", "memcpyOperation"}, [&](const SqlRow& row) {
        facts.emplace_back(row.id(0), copyFactsOf(operations[row.id(2)], row.id(1)));
    });
    return IdMap(std::move(facts));
}

} // namespace

void readStreamsAndRanges(const Database& database, const DatabaseStrings& text, const IdMap<HostPoint>& launchers,
                          const IdMap<HostPoint>& calls, const StringPool& strings, LaunchEvents& events) {
    // Most tasks are kernels, which SQLite passes over faster than it hands them out.
    QStringList types;
    for (auto entry = text.all().cbegin(); entry != text.all().cend(); ++entry)
        if (const std::string_view name = strings.view(*entry); name == "MsTx" || streamTaskKindOf(name))
            types << QString::number(entry.key());
    const IdMap<CopyFacts> copies = readCopyFacts(database);
    std::vector<IdMap<StreamTask>::Entry> onStreams;
    enum Column { Id = 2, Type, Device, Stream, Connection };
    const auto readTask = [&](const SqlRow& row) {
        const auto slice = readSlice(row);
        if (!slice)
            return;
        const StringId name = text(row, Type);
        const auto kind = streamTaskKindOf(strings.view(name));
        const StreamTask task{slice->start,
                              slice->end,
                              name,
                              kind.value_or(StreamTaskKind::EventRecord),
                              static_cast<std::int32_t>(row.id(Device)),
                              static_cast<std::int32_t>(row.id(Stream)),
                              copies.value(row.id(Id))};
        if (const std::int64_t connection = row.id(Connection); kind)
            events.streamTasks.push_back({task, launchers.value(connection), calls.value(connection)});
        else if (connection != noId)
            onStreams.emplace_back(connection, task);
    };
    if (!types.isEmpty() && database.columnsOf("TASK").contains("taskType"))
        database.forEachRow("TASK",
                            {"startNs", "endNs", "globalTaskId", "taskType", "deviceId", "streamId", "connectionId"},
                            readTask, "taskType IN (" + types.join(',') + ')');

    const IdMap<StreamTask> rangeTasks(std::move(onStreams));
    const auto readRange = [&](const SqlRow& row) {
        const auto slice = readSlice(row);
        if (!slice)
            return;
        MarkedRange range{slice->start, slice->end, text(row, 3), text(row, 4)};
        for (const auto& [connection, task] : rangeTasks.all(row.id(5))) {
            range.device = task.device;
            range.stream = task.stream;
            range.deviceStart = range.deviceStart < 0 ? task.start : std::min(range.deviceStart, task.start);
            range.deviceEnd = std::max(range.deviceEnd, task.end);
        }
        events.ranges.push_back({range, slice->thread});
    };
    database.forEachRow("MSTX_EVENTS", {"startNs", "endNs", "globalTid", "message", "domainId", "connectionId"},
                        readRange);
}

UnreadData unreadTablesOf(const Database& database) {
    // The last repeats what the kernels show.
    static const QStringList known{"TASK",      "COMMUNICATION_OP", "CANN_API",    "PYTORCH_API",
                                   "STEP_TIME", "GC_RECORD",        "MSTX_EVENTS", "OVERLAP_ANALYSIS"};
    // The name goes into a query.
    static const QRegularExpression plainName(R"(\A[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\z|\ACCU\z)");
    UnreadData unread;
    for (const QString& table : database.tables()) {
        if (known.contains(table) || !plainName.match(table).hasMatch())
            continue;
        if (database.columnsOf(table).contains("endNs")) {
            std::int64_t& rows = unread[table.toStdString()];
            database.forEachRow(table, {"endNs"}, [&rows](const SqlRow&) { ++rows; });
        }
    }
    std::erase_if(unread, [](const auto& table) { return table.second == 0; });
    return unread;
}

} // namespace npulens
