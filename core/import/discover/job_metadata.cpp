#include "core/import/discover/job_metadata.h"

#include "core/base/decimal.h"
#include "core/model/operator_names.h"

#include <simdjson.h>

namespace npulens {
namespace {

namespace dom = simdjson::dom;

QString toQString(std::string_view text) {
    return QString::fromUtf8(bytesOf(text));
}

/// noId unless it is a whole number, which scripts also write as 2.0 or "2".
std::int64_t wholeNumber(const dom::element& value) {
    if (std::int64_t number = noId; value.get(number) == simdjson::SUCCESS)
        return idOrNone(number);
    const auto thousandths = parseScaled(unquoted(simdjson::minify(value)), 3);
    return thousandths && *thousandths % 1000 == 0 ? idOrNone(*thousandths / 1000) : noId;
}

std::vector<std::pair<QString, QString>> argumentsOf(const dom::object& object, CaptureInfo& info) {
    std::vector<std::pair<QString, QString>> arguments;
    for (const auto [key, value] : object) {
        const std::int64_t number = wholeNumber(value);
        arguments.emplace_back(toQString(key),
                               number != noId ? QString::number(number) : toQString(simdjson::minify(value)));
        if (auto& field = key == "rank" ? info.rank : info.worldSize;
            (key == "rank" || key == "world_size") && !field && number != noId)
            field = number;
    }
    return arguments;
}

std::vector<ListedGroup> groupsOf(const dom::object& object) {
    std::vector<ListedGroup> groups;
    for (const auto [id, description] : object) {
        ListedGroup& group = groups.emplace_back(ListedGroup{groupHash(toQString(id)), toQString(id)});
        if (std::string_view role; description["group_name"].get(role) == simdjson::SUCCESS)
            group.role = toQString(role);
        dom::array members;
        if (description["global_ranks"].get(members) != simdjson::SUCCESS)
            continue;
        for (const dom::element member : members)
            if (const std::int64_t rank = wholeNumber(member); isPlausibleRank(rank))
                group.members << static_cast<std::int32_t>(rank);
        // With one member gone, every position after it would name the wrong rank.
        if (static_cast<std::size_t>(group.members.size()) != members.size())
            group.members.clear();
        group.members.squeeze();
    }
    return groups;
}

/// A job's whole configuration may stand here, once for each rank, so only two levels get names of their own.
void addUsersEntry(const QString& name, const dom::element& value, QMap<QString, QString>& metadata) {
    const auto textOf = [](const dom::element& element) {
        std::string_view text;
        return element.get(text) == simdjson::SUCCESS ? toQString(text) : toQString(simdjson::minify(element));
    };
    dom::object object;
    if (value.get(object) != simdjson::SUCCESS) {
        metadata.insert(name, textOf(value));
        return;
    }
    for (const auto [key, inner] : object)
        metadata.insert(name + '.' + toQString(key), textOf(inner));
}

bool isProfilersEntry(const QString& key) {
    return key == "distributed_args" || key == "parallel_group_info" || key == "ENV_VARIABLES";
}

} // namespace

bool readJobMetadata(const QByteArray& json, CaptureInfo& info) {
    dom::parser parser;
    dom::object root;
    if (parser.parse(json.constData(), json.size()).get(root) != simdjson::SUCCESS)
        return false;
    if (bool synthetic = false; root["synthetic"].get(synthetic) == simdjson::SUCCESS)
        info.synthetic = synthetic;
    if (dom::object part; info.layout.arguments.empty() && root["distributed_args"].get(part) == simdjson::SUCCESS)
        info.layout.arguments = argumentsOf(part, info);
    if (dom::object part; info.layout.groups.empty() && root["parallel_group_info"].get(part) == simdjson::SUCCESS)
        info.layout.groups = groupsOf(part);
    if (dom::object part; root["ENV_VARIABLES"].get(part) == simdjson::SUCCESS) {
        for (const auto [name, value] : part) {
            std::string_view text;
            info.environment.insert(toQString(name), value.get(text) == simdjson::SUCCESS ? toQString(text).trimmed()
                                                     : value.is_null()                    ? QString()
                                                                       : toQString(simdjson::minify(value)));
        }
    }
    for (const auto [key, value] : root)
        if (const QString name = toQString(key); !isProfilersEntry(name) && name != "synthetic")
            addUsersEntry(name, value, info.metadata);
    return true;
}

void readJobMetadata(const QString& key, const QString& json, CaptureInfo& info) {
    if (isProfilersEntry(key)) {
        readJobMetadata(("{\"" + key + "\":" + json + '}').toUtf8(), info);
    } else if (!key.startsWith("SCHEMA_VERSION") && key != "synthetic") {
        dom::parser parser;
        const QByteArray bytes = json.toUtf8();
        if (dom::element value; parser.parse(bytes.constData(), bytes.size()).get(value) == simdjson::SUCCESS)
            addUsersEntry(key, value, info.metadata);
        else
            info.metadata.insert(key, json);
    }
}

} // namespace npulens
