#include "core/import/database/communication_database.h"

#include "core/model/operator_names.h"

#include <algorithm>
#include <unordered_map>

namespace npulens {
namespace {

/// A rank's database and a cluster's have the same tables under other names.
struct Schema {
    const char* times;
    const char* transfers;
    const char* links;
    const char* elapsed;
    const char* transport;
    bool hasRanks;
};

constexpr Schema ofRank{"CommAnalyzerTime", "CommAnalyzerBandwidth", "CommAnalyzerMatrix",
                        "elapse_time",      "transport_type",        false};
constexpr Schema ofCluster{"ClusterCommunicationTime",
                           "ClusterCommunicationBandwidth",
                           "ClusterCommunicationMatrix",
                           "elapsed_time",
                           "band_type",
                           true};
/// As the vendor's analyser named them in 2024.
constexpr Schema ofOldCluster{"ClusterCommAnalyzerTime",
                              "ClusterCommAnalyzerBandwidth",
                              "ClusterCommAnalyzerMatrix",
                              "elapsed_time",
                              "band_type",
                              true};

const Schema& clusterSchemaOf(const Database& database) {
    const auto has = [&database](const Schema& schema) {
        return database.hasTable(schema.times) || database.hasTable(schema.links);
    };
    return !has(ofCluster) && has(ofOldCluster) ? ofOldCluster : ofCluster;
}

class Tables {
public:
    Tables(const Database& database, const Schema& schema, ReadContext context)
        : m_database(database), m_schema(schema), m_context(context), m_intern(context.strings) {}

    CallsByRank calls() {
        CallsByRank tables;
        const auto readRow = [&](const OperatorKey& key, std::int64_t rank, const SqlRow& row) {
            Call call{.key = key, .start = row.real(OwnColumns).value_or(NAN)};
            for (int time = 0; time < std::ssize(call.times); ++time)
                call.times[time] = row.real(OwnColumns + 1 + time).value_or(NAN);
            if (!isPlausibleRank(rank) || call.times[Call::Elapsed] < 0 ||
                !std::ranges::all_of(call.times, [](double time) { return isPlausibleAmount(std::abs(time)); }))
                return false;
            // The vendor repeats the rows of a hash that serves two kinds of group.
            if (m_rowOfCall.try_emplace(identityOf(key, rank), tables[rank].calls.size()).second)
                tables[rank].calls.push_back(call);
            return true;
        };
        forEachRow(
            m_schema.times,
            {"start_timestamp", m_schema.elapsed, "transit_time", "wait_time", "synchronization_time", "idle_time"},
            readRow);
        for (auto& [rank, rows] : transferRows())
            attach(rows, tables[rank]);
        return tables;
    }

    LinkRecords links() {
        enum Column { Source = OwnColumns, Target, Transport, Example, Size, Time };
        LinkRecords links;
        const auto readRow = [&](const OperatorKey& key, std::int64_t /*rank*/, const SqlRow& row) {
            const double size = row.real(Size).value_or(NAN);
            const double time = row.real(Time).value_or(NAN);
            if (!isPlausibleRank(row.id(Source)) || !isPlausibleRank(row.id(Target)) || !isPlausibleAmount(size) ||
                !isPlausibleAmount(time))
                return false;
            links.push_back({key, static_cast<std::int32_t>(row.id(Source)), static_cast<std::int32_t>(row.id(Target)),
                             text(row, Transport), text(row, Example), size, time,
                             !m_schema.hasRanks && row.text(Step).isEmpty()});
            return true;
        };
        forEachRow(m_schema.links,
                   {"src_rank", "dst_rank", "transport_type", "op_name", "transit_size", "transit_time"}, readRow);
        return links;
    }

private:
    enum KeyColumn { Name, Group, Step, Rank, OwnColumns };
    using Identity = std::pair<quint64, quint64>;
    struct IdentityHash {
        std::size_t operator()(const Identity& identity) const { return qHash(identity); }
    };

    /// There is one for each packet size, and each repeats the amounts of the whole transfer.
    struct TransferRow {
        std::uint32_t call;
        Transfer transfer;
        Packets packets;
    };

    static Identity identityOf(const OperatorKey& key, std::int64_t rank) {
        return {static_cast<quint64>(key.name) << 32 | static_cast<quint64>(key.group),
                static_cast<quint64>(rank) << 32 | static_cast<std::uint32_t>(key.step)};
    }

    StringId text(const SqlRow& row, int column) { return m_intern(row.text(column).toStdString()); }

    template <typename Read>
    void forEachRow(const char* table, const QStringList& columns, const Read& read) {
        std::int64_t bad = 0;
        m_database.forEachRow(table, QStringList{"hccl_op_name", "group_name", "step", "rank_id"} + columns,
                              [&](const SqlRow& row) {
                                  const std::string name = row.text(Name).toStdString();
                                  if (name.starts_with("Total"))
                                      return;
                                  const OperatorKey key{m_intern(name), text(row, Group),
                                                        stepOfName(row.text(Step).toStdString()), isPointToPoint(name)};
                                  bad += static_cast<int>(!read(key, m_schema.hasRanks ? row.id(Rank) : 0, row));
                              });
        m_database.reportBadRows(table, bad, m_context.diagnostics);
    }

    std::map<std::int64_t, std::vector<TransferRow>> transferRows() {
        std::map<std::int64_t, std::vector<TransferRow>> rows;
        const auto readRow = [&](const OperatorKey& key, std::int64_t rank, const SqlRow& row) {
            std::array<double, 7> numbers{};
            for (int index = 0; index < std::ssize(numbers); ++index)
                numbers[index] = row.real(OwnColumns + 1 + index).value_or(index < 2 ? NAN : 0);
            const auto call = m_rowOfCall.find(identityOf(key, rank));
            if (call == m_rowOfCall.end() || !std::ranges::all_of(numbers, isPlausibleAmount))
                return false;
            const auto [size, time, bandwidth, large, packetSize, count, packetTime] = numbers;
            rows[rank].push_back({call->second,
                                  {text(row, OwnColumns), 0, 0, size, time, bandwidth, large},
                                  {packetSize, std::llround(count), packetTime}});
            return true;
        };
        forEachRow(m_schema.transfers,
                   {m_schema.transport, "transit_size", "transit_time", "bandwidth", "large_packet_ratio",
                    "package_size", "count", "total_duration"},
                   readRow);
        return rows;
    }

    void attach(std::vector<TransferRow>& rows, CallTable& table) const {
        const auto transferOf = [this](const TransferRow& row) {
            return std::pair(row.call, m_context.strings.view(row.transfer.transport));
        };
        std::ranges::stable_sort(rows, {}, transferOf);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const TransferRow& row = rows[index];
            if (index == 0 || transferOf(rows[index - 1]) != transferOf(row)) {
                if (Call& call = table.calls[row.call]; call.transferCount++ == 0)
                    call.firstTransfer = table.transfers.size();
                table.transfers.emplace_back(row.transfer).firstPackets = table.packets.size();
            }
            const auto known = table.packetsOf(table.transfers.back());
            if (row.packets.count > 0 && std::ranges::find(known, row.packets.size, &Packets::size) == known.end()) {
                table.packets.push_back(row.packets);
                ++table.transfers.back().packetSizes;
            }
        }
    }

    const Database& m_database;
    const Schema& m_schema;
    ReadContext m_context;
    StringInterner m_intern;
    std::unordered_map<Identity, std::uint32_t, IdentityHash> m_rowOfCall;
};

} // namespace

CallTable readDatabaseCalls(const Database& database, ReadContext context) {
    return std::move(Tables(database, ofRank, context).calls()[0]);
}

LinkRecords readDatabaseLinks(const Database& database, ReadContext context) {
    return Tables(database, ofRank, context).links();
}

CallsByRank readClusterDatabaseCalls(const Database& database, ReadContext context) {
    return Tables(database, clusterSchemaOf(database), context).calls();
}

LinkRecords readClusterDatabaseLinks(const Database& database, ReadContext context) {
    return Tables(database, clusterSchemaOf(database), context).links();
}

std::map<QString, QString> readOldClusterDatabaseGroups(const Database& database) {
    std::map<QString, QString> groups;
    for (const char* table : {ofOldCluster.times, ofOldCluster.links})
        database.forEachRow(table, {"group_name", "rank_set"}, [&groups](const SqlRow& row) {
            // Sends and receives are all filed under the word "p2p".
            if (!row.text(0).isEmpty() && row.text(1).startsWith('('))
                groups.try_emplace(row.text(0), row.text(1));
        });
    return groups;
}

} // namespace npulens
