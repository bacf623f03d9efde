#include "tests/support/cluster_fixture.h"

#include "tests/support/fixture.h"
#include "tests/support/sql_file.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <map>

namespace npulens::fixture {
namespace {

constexpr double epochMicroseconds = 1'760'000'000'000'000;

/// The groups of each kind that has more than one member.
std::vector<std::vector<Group>> groupsOf(const Job& job) {
    const int ranks = job.tensor * job.data * job.pipeline;
    std::vector<std::vector<Group>> kinds;
    const auto add = [&](const Group& pattern, int stride, int size) {
        std::vector<Group> groups;
        for (int first = 0; first < ranks; ++first) {
            if (first / stride % size != 0)
                continue;
            Group& group = groups.emplace_back(pattern);
            group.id = pattern.role + QString::number(first);
            for (int member = 0; member < size; ++member)
                group.members.push_back(first + member * stride);
        }
        if (size > 1 && (!job.onlyPipelineCommunicates || pattern.role == "pp"))
            kinds.push_back(groups);
    };
    add({{}, "tp", {}, "allGather"}, 1, job.tensor);
    add({{}, "dp", {}, "allReduce", "RDMA", job.dataMegabytes}, job.tensor, job.data);
    add({{}, "pp", {}, "batchSendRecv", "RDMA"}, job.tensor * job.data, job.pipeline);
    return kinds;
}

QString kindOf(const Call& call) {
    return call.group.operatorType == "batchSendRecv" ? "p2p" : "collective";
}

QJsonObject recordOf(const Call& call) {
    const QJsonObject moved{
        {"Transit Size(MB)", call.group.size},
        {"Transit Time(ms)", call.transit},
        {"Bandwidth(GB/s)", call.group.size / call.transit},
        {"Size Distribution", QJsonObject{{QString::number(call.group.size, 'f', 1), QJsonArray{1, call.transit}}}}};
    QJsonObject transports{{call.group.transport, moved}};
    if (call.group.transport == "HCCS")
        transports.insert("SDMA",
                          QJsonObject{{"Transit Size(MB)", call.group.size}, {"Transit Time(ms)", call.transit}});
    return {{"Communication Time Info", QJsonObject{{"Start Timestamp(us)", epochMicroseconds + call.start * 1000},
                                                    {"Elapse Time(ms)", call.elapsed},
                                                    {"Transit Time(ms)", call.transit},
                                                    {"Wait Time(ms)", call.elapsed - call.transit},
                                                    {"Synchronization Time(ms)", 0},
                                                    {"Idle Time(ms)", 0}}},
            {"Communication Bandwidth Info", transports}};
}

/// A row of the matrix, as a call whose size and transit are the row's.
struct Row {
    QString name;
    Call call;
};

std::vector<Row> matrixRows(const RankLog& log, Export form) {
    std::vector<Row> rows;
    std::map<std::pair<int, QString>, Call> totals;
    for (const Call& call : log.calls) {
        const auto [total, isFirst] = totals.try_emplace({call.step, call.group.id}, call);
        if (isFirst || form == Export::Msprof)
            rows.push_back({form == Export::Msprof ? call.name : call.group.operatorType.toLower() + "-middle", call});
        total->second.group.size += isFirst ? 0 : call.group.size;
        total->second.transit += isFirst ? 0 : call.transit;
        total->second.name = "";
    }
    for (const auto& [key, total] : totals)
        if (form != Export::Msprof)
            rows.push_back({total.group.operatorType.toLower() + "-total", total});
    return rows;
}

/// Its own position in the group, and the next.
std::pair<QString, QString> endsOf(const Call& call, int rank) {
    const auto position = std::ranges::find(call.group.members, rank) - call.group.members.begin();
    return {QString::number(position), QString::number((position + 1) % std::ssize(call.group.members))};
}

void writeJson(const RankLog& log, const QString& folder, Export form) {
    const auto write = [form](const QString& path, const std::vector<std::pair<Row, QJsonObject>>& records) {
        std::map<QString, std::map<QString, QJsonObject>> nested;
        QJsonObject root;
        for (const auto& [row, record] : records)
            (form == Export::Msprof ? root : nested["step" + QString::number(row.call.step)][kindOf(row.call)])
                .insert(row.name + '@' + hashOf(row.call.group), record);
        for (const auto& [step, kinds] : nested)
            root.insert(step, QJsonObject{{"p2p", kinds.contains("p2p") ? kinds.at("p2p") : QJsonObject()},
                                          {"collective",
                                           kinds.contains("collective") ? kinds.at("collective") : QJsonObject()}});
        writeFile(path, QJsonDocument(root).toJson(QJsonDocument::Compact));
    };
    std::vector<std::pair<Row, QJsonObject>> records;
    for (const Call& call : log.calls)
        records.emplace_back(Row{call.name, call}, recordOf(call));
    write(folder + "/communication.json", std::exchange(records, {}));
    for (const Row& row : matrixRows(log, form)) {
        const auto link = [&row](const QString& transport, double time) {
            return QJsonObject{{"Transport Type", transport},
                               {"Transit Size(MB)", row.call.group.size},
                               {"Transit Time(ms)", time},
                               {"Op Name", row.name == row.call.name ? "" : row.call.name}};
        };
        const auto [own, next] = endsOf(row.call, log.rank);
        records.emplace_back(row, QJsonObject{{own + '-' + own, link("LOCAL", row.call.group.size / 400)},
                                              {own + '-' + next, link(row.call.group.transport, row.call.transit)}});
    }
    write(folder + "/communication_matrix.json", records);
}

void writeTables(const RankLog& log, const QString& path) {
    SqlFile file(path);
    const QString keys = "hccl_op_name, group_name, step, type, ";
    file.run("BEGIN");
    file.run("CREATE TABLE CommAnalyzerTime (" + keys +
             "start_timestamp, elapse_time, transit_time, wait_time, synchronization_time, idle_time)");
    file.run("CREATE TABLE CommAnalyzerBandwidth (" + keys +
             "transport_type, transit_size, transit_time, bandwidth, package_size, count, total_duration)");
    file.run("CREATE TABLE CommAnalyzerMatrix (" + keys +
             "src_rank, dst_rank, transport_type, transit_size, transit_time, op_name)");
    const auto keyOf = [](const QString& name, const Call& call) {
        return QVariantList{name, hashOf(call.group), "step" + QString::number(call.step), kindOf(call)};
    };
    for (const Call& call : log.calls) {
        const double size = call.group.size;
        file.insert("CommAnalyzerTime",
                    keyOf(call.name, call) + QVariantList{epochMicroseconds + call.start * 1000, call.elapsed,
                                                          call.transit, call.elapsed - call.transit, 0, 0});
        file.insert("CommAnalyzerBandwidth",
                    keyOf(call.name, call) + QVariantList{call.group.transport, size, call.transit, size / call.transit,
                                                          size, 1, call.transit});
        if (call.group.transport == "HCCS")
            file.insert("CommAnalyzerBandwidth", keyOf(call.name, call) + QVariantList{"SDMA", size, call.transit,
                                                                                       size / call.transit, 0, 0, 0});
    }
    for (const auto& [name, call] : matrixRows(log, Export::Database)) {
        const auto [own, next] = endsOf(call, log.rank);
        file.insert("CommAnalyzerMatrix", keyOf(name, call) + QVariantList{own, own, "LOCAL", call.group.size,
                                                                           call.group.size / 400, call.name});
        file.insert("CommAnalyzerMatrix", keyOf(name, call) + QVariantList{own, next, call.group.transport,
                                                                           call.group.size, call.transit, call.name});
    }
    file.run("COMMIT");
}

void writeSteps(const RankLog& log, const QString& folder, Export form) {
    QString csv = "Step,Computing,Communication(Not Overlapped),Free\n";
    std::optional<SqlFile> database;
    if (form == Export::Database)
        database.emplace(folder + "/analysis.db")
            .run("CREATE TABLE StepTraceTime (step, computing, communication_not_overlapped, free)");
    int step = 0;
    for (const auto& [compute, communication, idle] : log.computeCommunicationIdle) {
        csv += QString::asprintf("%d,%.4f,%.4f,%.4f\n", ++step, compute * 1000, communication * 1000, idle * 1000);
        if (database)
            database->insert("StepTraceTime", {step, compute * 1000, communication * 1000, idle * 1000});
    }
    if (form == Export::Text)
        writeFile(folder + "/step_trace_time.csv", csv.toUtf8());
}

void communicate(const Job& job, const Group& group, const QString& name, int step, std::vector<double>& clocks,
                 std::vector<RankLog>& logs) {
    std::vector<double> transits;
    double lastArrival = 0;
    for (std::size_t position = 0; position < group.members.size(); ++position) {
        transits.push_back(group.size / job.gigabytesPerSecond(group.members[position],
                                                               group.members[(position + 1) % group.members.size()]));
        lastArrival = std::max(lastArrival, clocks[group.members[position]]);
    }
    const double end = lastArrival + std::ranges::max(transits);
    for (std::size_t position = 0; position < group.members.size(); ++position) {
        const int rank = group.members[position];
        logs[rank].calls.push_back(
            {group, name, step, clocks[rank] + job.clockOffset(rank), end - clocks[rank], transits[position]});
        logs[rank].computeCommunicationIdle.back()[1] += end - clocks[rank];
        clocks[rank] = end;
    }
}

} // namespace

QString hashOf(const Group& group) {
    quint64 high = 0;
    quint64 low = 0;
    for (const char c : group.id.toLatin1()) {
        high = (high * 29 + c) % 0x1'0000'0000;
        low = (low * 131 + c) % 0x1'0000'0000;
    }
    return QString::number(high * 0x1'0000'0000 + low);
}

std::vector<RankLog> simulate(const Job& job) {
    const auto kinds = groupsOf(job);
    std::vector<RankLog> logs(job.tensor * job.data * job.pipeline);
    std::vector<double> clocks(logs.size());
    for (int round = 0; round < job.steps * job.rounds; ++round) {
        const int step = round / job.rounds + 1;
        for (int rank = 0; rank < std::ssize(logs); ++rank) {
            const double compute = job.compute(rank, step);
            const double idle = job.idle(rank, step);
            logs[rank].rank = rank;
            logs[rank].computeCommunicationIdle.resize(step);
            logs[rank].computeCommunicationIdle.back()[0] += compute;
            logs[rank].computeCommunicationIdle.back()[2] += idle;
            clocks[rank] += compute + idle;
        }
        for (const Group& group : kinds[round % kinds.size()])
            communicate(job, group,
                        QString("hcom_%1__%2_%3_1").arg(group.operatorType, hashOf(group).right(3)).arg(round), step,
                        clocks, logs);
    }
    return logs;
}

void writeCalls(const RankLog& log, const QString& capture, Export form) {
    if (form == Export::Database)
        writeTables(log, capture + "/ASCEND_PROFILER_OUTPUT/analysis.db");
    else
        writeJson(log, capture + (form == Export::Msprof ? "/analyze" : "/ASCEND_PROFILER_OUTPUT"), form);
}

QJsonObject declaredGroups(const RankLog& log) {
    QJsonObject groups;
    for (const Call& call : log.calls) {
        QJsonArray members;
        for (const int member : call.group.members)
            members.append(member);
        groups.insert(call.group.id, QJsonObject{{"group_name", call.group.role}, {"global_ranks", members}});
    }
    return groups;
}

QStringList writeJob(const Job& job, const QString& folder, Export form) {
    QStringList captures;
    for (const RankLog& log : simulate(job)) {
        const QString capture = form == Export::Msprof ? QString("%1/PROF_%2").arg(folder).arg(log.rank)
                                                       : QString("%1/node%2_%3_20251009120000000_ascend_pt")
                                                             .arg(folder)
                                                             .arg(log.rank / job.tensor)
                                                             .arg(7000 + log.rank);
        writeCalls(log, capture, form);
        writeSteps(log, capture + "/ASCEND_PROFILER_OUTPUT", form);
        writeFile(capture + (form == Export::Msprof ? "/device_0/info.json.0" : "/profiler_info.json"),
                  QJsonDocument(QJsonObject{{"rank_id", log.rank}}).toJson());
        if (job.declaresGroups && form != Export::Msprof)
            writeFile(capture + "/profiler_metadata.json",
                      QJsonDocument(QJsonObject{{"parallel_group_info", declaredGroups(log)}}).toJson());
        captures << capture;
    }
    return captures;
}

} // namespace npulens::fixture
