#include "core/import/tables/communication_json.h"

#include "core/base/decimal.h"
#include "core/io/json_records.h"
#include "core/model/operator_names.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <cstring>

namespace npulens {
namespace {

namespace json = simdjson::ondemand;

/// Whether a key, which lies in padded text, begins like this.
bool begins(const char* key, std::string_view start) {
    return std::memcmp(key, start.data(), start.size()) == 0;
}

/// Calls `visit(key, value)` until it returns false. The key is raw text that ends with its quote.
template <typename Visit>
bool forEachField(json::object& object, const Visit& visit) {
    for (auto result : object) {
        if (result.error() != simdjson::SUCCESS)
            return false;
        json::field& field = result.value_unsafe();
        if (!visit(field.key().raw(), field.value()))
            return false;
    }
    return true;
}

template <typename Visit>
bool forEachField(json::value& value, const Visit& visit) {
    json::object object;
    return value.get_object().get(object) == simdjson::SUCCESS && forEachField(object, visit);
}

std::string_view keyText(const char* key) {
    return {key, std::strchr(key, '"')};
}

double numberIn(std::string_view text) {
    double number = NAN;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number).ptr == end && std::isfinite(number) ? number : NAN;
}

double convertedNumber(json::value& value) {
    double number = NAN;
    return value.get_double().get(number) == simdjson::SUCCESS ? number
                                                               : numberIn(unquoted(trimmed(value.raw_json_token())));
}

/// NaN for anything else. Most numbers are the zeros of unused transports.
inline double numberOf(json::value& value) {
    const std::string_view token = value.raw_json_token();
    return token.size() == 1 && token[0] == '0' ? 0 : convertedNumber(value);
}

bool isSum(std::string_view name) {
    return name.starts_with("Total") || name.starts_with("total");
}

/// Where the keys of a record say that it belongs.
class Records {
public:
    explicit Records(ReadContext context) : m_strings(context.strings), m_intern(context.strings) {
        for (std::size_t index = 0; index < usualTransports.size(); ++index)
            m_usualTransports[index] = m_intern(usualTransports[index]);
    }

    /// From step, kind and operator; or from the operator alone, as msprof writes it.
    OperatorKey keyInRankFile(JsonKeys keys) {
        const bool isNested = keys.size() > 2;
        OperatorKey key = keyOf(keys[isNested ? 2 : 0], {});
        key.step = isNested ? stepOfName(keys[0]) : std::int32_t{noId};
        // MindSpore files its sends and receives among the collectives.
        key.pointToPoint = (isNested && keys[1] == "p2p") || isPointToPoint(keys[isNested ? 2 : 0]);
        return key;
    }

    /// From members, step and operator.
    OperatorKey keyInSummary(JsonKeys keys, std::vector<ListedGroup>& groups) {
        OperatorKey key = keyOf(keys[2], keys[0]);
        key.step = stepOfName(keys[1]);
        key.pointToPoint = isPointToPoint(keys[2]);
        if (!m_listed.contains(key.group)) {
            m_listed.insert(key.group);
            groups.push_back(
                {.hash = m_strings.text(key.group), .members = parseMembers(QString::fromUtf8(bytesOf(keys[0])))});
        }
        return key;
    }

    bool readCall(const OperatorKey& key, json::object& record, CallTable& table) {
        Call call{.key = key, .firstTransfer = static_cast<std::uint32_t>(table.transfers.size()), .times = {NAN}};
        const bool isWhole = forEachField(record, [&](const char* part, json::value& value) {
            if (begins(part, "Communication Time"))
                return readTimes(value, call);
            return !begins(part, "Communication Band") ||
                   forEachField(value, [&](const char* name, json::value& amounts) {
                       return readTransfer(keyText(name), amounts, call, table);
                   });
        });
        // Idle is a difference, and rounding can leave it just below zero.
        if (!isWhole || !isPlausibleAmount(call.times[Call::Elapsed]) ||
            !std::ranges::all_of(call.times, [](double time) { return isPlausibleAmount(std::abs(time)); }))
            return false;
        table.calls.push_back(call);
        return true;
    }

    bool readLink(LinkRecord link, std::string_view ends, json::object& record, LinkRecords& links) {
        const std::size_t dash = ends.find('-');
        const std::int64_t source = idOrNone(parseInteger(ends.substr(0, dash)));
        const std::int64_t target =
            dash == std::string_view::npos ? noId : idOrNone(parseInteger(ends.substr(dash + 1)));
        link.size = link.time = NAN;
        const bool isWhole = forEachField(record, [&](const char* key, json::value& value) {
            if (begins(key, "Transit "))
                (begins(key, "Transit Size") ? link.size : link.time) = numberOf(value);
            else if (std::string_view text; (begins(key, "Transport") || begins(key, "Op Name")) &&
                                            value.get_string().get(text) == simdjson::SUCCESS)
                (key[0] == 'T' ? link.transport : link.example) = m_intern(text);
            return true;
        });
        if (!isWhole || !isPlausibleRank(source) || !isPlausibleRank(target) || !isPlausibleAmount(link.size) ||
            !isPlausibleAmount(link.time))
            return false;
        link.source = static_cast<std::int32_t>(source);
        link.target = static_cast<std::int32_t>(target);
        links.push_back(link);
        return true;
    }

private:
    /// From "name@hash". The oldest files have no hash.
    OperatorKey keyOf(std::string_view text, std::string_view groupWithoutHash) {
        const std::size_t at = text.rfind('@');
        const std::string_view hash = at == std::string_view::npos ? groupWithoutHash : text.substr(at + 1);
        if (hash != m_strings.view(m_lastHash))
            m_lastHash = m_intern(hash);
        // The ranks of a group name the same operators in the same order, so a name is often the pool's next. That
        // spares a lookup which would miss the processor's cache.
        const std::string_view name = text.substr(0, at);
        const std::uint32_t next = static_cast<std::uint32_t>(m_lastName) + 1;
        m_lastName =
            next < m_strings.size() && m_strings.view(StringId{next}) == name ? StringId{next} : m_strings.intern(name);
        return {m_lastName, m_lastHash};
    }

    static double* timeField(const char* key, Call& call) {
        switch (key[0]) {
        case 'E':
            return begins(key, "Elapse Time(ms)") ? &call.times[Call::Elapsed] : nullptr;
        case 'T':
            return begins(key, "Transit Time(ms)") ? &call.times[Call::Transit] : nullptr;
        case 'I':
            return begins(key, "Idle Time(ms)") ? &call.times[Call::Idle] : nullptr;
        case 'W':
            return begins(key, "Wait Time(ms)")     ? &call.times[Call::Wait]
                   : begins(key, "Wait Time Ratio") ? &call.waitRatio
                                                    : nullptr;
        default:
            if (begins(key, "Synchronization Time"))
                return begins(key, "Synchronization Time(ms)") ? &call.times[Call::Synchronization]
                                                               : &call.synchronizationRatio;
            return begins(key, "Start Timestamp(us)") ? &call.start : nullptr;
        }
    }

    static bool readTimes(json::value& times, Call& call) {
        return forEachField(times, [&call](const char* key, json::value& value) {
            if (double* field = timeField(key, call))
                *field = numberOf(value);
            return true;
        });
    }

    static bool readPackets(const char* size, json::value& countAndTime, CallTable& table) {
        json::array pair;
        if (countAndTime.get_array().get(pair) != simdjson::SUCCESS)
            return false;
        std::array<double, 2> numbers{NAN, NAN};
        std::size_t next = 0;
        for (auto element : pair) {
            if (element.error() != simdjson::SUCCESS || next == numbers.size())
                return false;
            numbers[next++] = numberOf(element.value_unsafe());
        }
        const double megabytes = numberIn(keyText(size));
        if (!std::ranges::all_of(std::array{megabytes, numbers[0], numbers[1]}, isPlausibleAmount))
            return false;
        table.packets.push_back({megabytes, std::llround(numbers[0]), numbers[1]});
        return true;
    }

    bool readTransfer(std::string_view transport, json::value& amounts, Call& call, CallTable& table) {
        Transfer transfer{.firstPackets = static_cast<std::uint32_t>(table.packets.size())};
        const bool isWhole = forEachField(amounts, [&](const char* key, json::value& value) {
            if (begins(key, "Transit "))
                (begins(key, "Transit Size") ? transfer.size : transfer.time) = numberOf(value);
            else if (begins(key, "Bandwidth("))
                transfer.bandwidth = numberOf(value);
            else if (begins(key, "Large Packet"))
                transfer.largePacketRatio = numberOf(value);
            else if (begins(key, "Size Distribution"))
                return forEachField(
                    value, [&](const char* size, json::value& pair) { return readPackets(size, pair, table); });
            return true;
        });
        transfer.packetSizes = table.packets.size() - transfer.firstPackets;
        const std::size_t usual = std::ranges::find(usualTransports, transport) - usualTransports.begin();
        if (usual < usualTransports.size() && transfer.size == 0 && transfer.time == 0 && transfer.packetSizes == 0) {
            call.unusedTransports |= 1 << usual;
        } else {
            transfer.transport = usual < usualTransports.size() ? m_usualTransports[usual] : m_intern(transport);
            table.transfers.push_back(transfer);
            ++call.transferCount;
        }
        return isWhole && isPlausibleAmount(transfer.size) && isPlausibleAmount(transfer.time);
    }

    StringPool& m_strings;
    StringId m_lastName = StringId::None;
    StringId m_lastHash = StringId::None;
    StringInterner m_intern;
    std::array<StringId, usualTransports.size()> m_usualTransports{};
    QSet<StringId> m_listed;
};

/// A framework's files begin with the step, and msprof's with the operator.
std::size_t depthOfOperators(std::string_view topKey) {
    return topKey.starts_with("step") ? 3 : 1;
}

std::size_t depthInSummary(std::string_view /*members*/) {
    return 4;
}

void squeeze(CallTable& table) {
    table.calls.shrink_to_fit();
    table.transfers.shrink_to_fit();
    table.packets.shrink_to_fit();
}

} // namespace

CallTable readCallJson(const QString& path, ReadContext context) {
    CallTable table;
    Records records(context);
    const auto read = [&](JsonKeys keys, json::object& record) {
        return isSum(keys.back()) || records.readCall(records.keyInRankFile(keys), record, table);
    };
    readJsonRecords(path, {depthOfOperators, read, [&] { table = {}; }}, context);
    squeeze(table);
    return table;
}

LinkRecords readLinkJson(const QString& path, ReadContext context) {
    LinkRecords links;
    Records records(context);
    const auto read = [&](JsonKeys keys, json::object& record) {
        return isSum(keys[keys.size() - 2]) ||
               records.readLink({.key = records.keyInRankFile(keys), .fromMsprof = keys.size() == 2}, keys.back(),
                                record, links);
    };
    readJsonRecords(
        path, {[](std::string_view key) { return depthOfOperators(key) + 1; }, read, [&] { links.clear(); }}, context);
    return links;
}

CallsByRank readClusterCallJson(const QString& path, std::vector<ListedGroup>& groups, ReadContext context) {
    CallsByRank tables;
    Records records(context);
    const auto read = [&](JsonKeys keys, json::object& record) {
        const std::int64_t rank = idOrNone(parseInteger(keys[3]));
        return isSum(keys[2]) ||
               (isPlausibleRank(rank) && records.readCall(records.keyInSummary(keys, groups), record, tables[rank]));
    };
    readJsonRecords(path, {depthInSummary, read, [&] { tables.clear(); }}, context);
    for (auto& [rank, table] : tables)
        squeeze(table);
    return tables;
}

LinkRecords readClusterLinkJson(const QString& path, std::vector<ListedGroup>& groups, ReadContext context) {
    LinkRecords links;
    Records records(context);
    const auto read = [&](JsonKeys keys, json::object& record) {
        return isSum(keys[2]) || records.readLink({records.keyInSummary(keys, groups)}, keys[3], record, links);
    };
    readJsonRecords(path, {depthInSummary, read, [&] { links.clear(); }}, context);
    return links;
}

QList<std::int32_t> parseMembers(const QString& text) {
    static const QRegularExpression number(R"(\b\d{1,6}\b)");
    QList<std::int32_t> members;
    for (auto matches = number.globalMatch(text); matches.hasNext();)
        members << matches.next().captured().toInt();
    std::ranges::sort(members);
    return members;
}

} // namespace npulens
