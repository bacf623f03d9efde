#include "core/import/trace/trace_event_parser.h"

#include "core/import/trace/event_sorter.h"
#include "core/import/trace/foreign_sorter.h"

#include <simdjson.h>

#include <cstring>

namespace npulens {
namespace {

namespace json = simdjson::ondemand;
static_assert(TraceEventParser::padding >= simdjson::SIMDJSON_PADDING);

/// `key` points behind the opening quote of a key, in padded text.
template <std::size_t Size>
bool isKey(const char* key, const char (&name)[Size]) { // NOLINT(modernize-avoid-c-arrays): takes a literal's length
    return std::memcmp(key, name, Size - 1) == 0 && key[Size - 1] == '"';
}

std::string_view* argumentField(const char* key, RawEvent& event) {
    const auto ifKey = [key](const auto& name, std::string_view& field) { return isKey(key, name) ? &field : nullptr; };
    switch (key[0]) {
    case 'C':
        return isKey(key, "Call stack") ? &event.callStack : ifKey("Concrete Inputs", event.inputValues);
    case 'I':
        return isKey(key, "Input Dims") ? &event.inputSizes : ifKey("Input type", event.inputTypes);
    case 'S':
        return ifKey("Sequence number", event.sequence);
    case 'F':
        return ifKey("Fwd thread id", event.forwardThread);
    case 'T':
        return isKey(key, "Task Type")         ? &event.taskType
               : isKey(key, "Total Allocated") ? &event.allocated
                                               : ifKey("Total Reserved", event.reserved);
    case 'A':
        return ifKey("Addr", event.address);
    case 'B':
        return ifKey("Bytes", event.change);
    case 'D':
        return isKey(key, "Device Type") ? &event.deviceType : ifKey("Device Id", event.device);
    case 'M':
        return isKey(key, "MHz") ? &event.megahertz : ifKey("Model Id", event.model);
    case 's':
        return isKey(key, "size(B)") ? &event.bytes : ifKey("size(Byte)", event.bytes);
    case 'b':
        return ifKey("bytes", event.bytes);
    case 'd':
        return isKey(key, "domain") ? &event.domain : ifKey("data size(Byte)", event.bytes);
    case 'o':
        return ifKey("operation", event.direction);
    case 'w':
        return isKey(key, "wait_on_stream") ? &event.awaitedStream
                                            : ifKey("wait_on_cuda_event_record_corr_id", event.awaitedCall);
    case 'P':
        event.isOnStream |= isKey(key, "Physic Stream Id");
        return nullptr;
    case 't':
        return ifKey("transport type", event.transport);
    case 'm':
        return isKey(key, "model id") ? &event.model : ifKey("memcpy direction", event.direction);
    case 'c':
        return isKey(key, "connection_id") || isKey(key, "correlation") ? &event.connection
                                                                        : ifKey("correlation_id", event.correlation);
    case 'n':
        event.isCommunicationPiece |= isKey(key, "notify_id");
        return ifKey("name", event.metadata);
    case 'l':
        event.isRuntimeCall |= isKey(key, "level");
        return isKey(key, "link type") ? &event.link : ifKey("labels", event.metadata);
    case 'k':
        return ifKey("kernel", event.launched);
    case 'i':
        return ifKey("item_id", event.launched);
    case 'K':
        return ifKey("KB", event.kilobytes);
    case 'e':
        event.isMark |= isKey(key, "event_type");
        return nullptr;
    case 'a':
        event.isCommunication |= isKey(key, "alg_type");
        return nullptr;
    default:
        return nullptr;
    }
}

std::string_view* eventField(const char* key, RawEvent& event) {
    const auto ifKey = [key](const auto& name, std::string_view& field) { return isKey(key, name) ? &field : nullptr; };
    switch (key[0]) {
    case 'p':
        return isKey(key, "ph") ? &event.phase : ifKey("pid", event.process);
    case 't':
        return isKey(key, "ts") ? &event.time : ifKey("tid", event.thread);
    case 'n':
        return ifKey("name", event.name);
    case 'c':
        return ifKey("cat", event.category);
    case 'd':
        return ifKey("dur", event.duration);
    case 'i':
        return ifKey("id", event.id);
    default:
        return nullptr;
    }
}

bool readArguments(json::value& value, RawEvent& event) {
    json::object arguments;
    if (const auto error = value.get_object().get(arguments))
        return error == simdjson::INCORRECT_TYPE;
    for (auto result : arguments) {
        if (result.error() != simdjson::SUCCESS)
            return false;
        json::field& field = result.value_unsafe();
        if (std::string_view* slot = argumentField(field.key().raw(), event)) {
            *slot = field.value().raw_json_token();
            event.setArguments.push_back(slot);
        }
    }
    return true;
}

bool isUnusedCounter(const RawEvent& event) {
    return event.phase.starts_with("\"C") && !event.name.empty() && !event.name.starts_with("\"AI Core Freq") &&
           !event.name.starts_with("\"Device/HBM");
}

bool readEvent(json::object& object, RawEvent& event) {
    for (auto result : object) {
        if (result.error() != simdjson::SUCCESS)
            return false;
        json::field& field = result.value_unsafe();
        const char* key = field.key().raw();
        if (std::string_view* slot = eventField(key, event))
            *slot = field.value().raw_json_token();
        else if (isKey(key, "args") && !isUnusedCounter(event) && !readArguments(field.value(), event))
            return false;
    }
    return true;
}

/// 0 unless it is a text of one letter.
char phaseOf(const RawEvent& event) {
    return event.phase.size() > 2 && event.phase[0] == '"' && event.phase[2] == '"' ? event.phase[1] : '\0';
}

} // namespace

class TraceEventParser::Implementation {
public:
    Implementation(StringPool& strings, StackTree& stacks, const TraceOptions& options, TraceAuthor author)
        : m_sorter(strings, stacks, options),
          m_foreign(author == TraceAuthor::OtherProgram ? std::make_unique<ForeignSorter>(strings, options) : nullptr) {
    }

    bool parse(std::string_view text, TracePart& part) {
        json::document document;
        json::array array;
        RawEvent event;
        m_sorter.forgetText();

        if (m_parser.iterate(text.data(), text.size(), text.size() + padding).get(document) != simdjson::SUCCESS ||
            document.get_array().get(array) != simdjson::SUCCESS)
            return false;
        for (auto element : array) {
            json::object object;
            event.clear();
            if (element.error() != simdjson::SUCCESS)
                return false;
            event.brace = element.value_unsafe().raw_json_token().data();
            if (element.get_object().get(object) != simdjson::SUCCESS || !readEvent(object, event))
                return false;
            const char phase = phaseOf(event);
            part.eventCount += static_cast<int>(phase != '\0');
            if (m_sorter.choosesRank() && !m_sorter.takeRankLabel(event, part))
                continue;
            const auto sort = [&](auto& sorter) {
                if (const char* behind = nullptr; phase != 'B' && phase != 'E')
                    sorter.add(phase, event, part);
                else if (document.current_location().get(behind) == simdjson::SUCCESS)
                    sorter.addEdge(phase == 'B', event, trimmed({event.brace, behind}), part);
            };
            if (m_foreign)
                sort(*m_foreign);
            else
                sort(m_sorter);
        }
        return document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    }

private:
    json::parser m_parser;
    EventSorter m_sorter;
    std::unique_ptr<ForeignSorter> m_foreign; ///< If set, it takes the other's place.
};

TraceEventParser::TraceEventParser(StringPool& strings, StackTree& stacks, const TraceOptions& options,
                                   TraceAuthor author)
    : m_implementation(std::make_unique<Implementation>(strings, stacks, options, author)) {}

TraceEventParser::~TraceEventParser() = default;

bool TraceEventParser::parse(std::string_view array, TracePart& part) {
    return m_implementation->parse(array, part);
}

} // namespace npulens
