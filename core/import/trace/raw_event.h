#pragma once

#include "core/base/decimal.h"
#include "core/model/kernel_table.h"

#include <vector>

namespace npulens {

struct RawFields {
    std::string_view phase, name, category, process, thread, time, duration, id;
    const char* brace = nullptr; ///< Where the event begins.
    bool isMark = false;
    bool isRuntimeCall = false;
    bool isCommunication = false;
    bool isCommunicationPiece = false;
    bool isOnStream = false;
};

/// The fields of one event as they stand in the file, quotes and escapes included. Most events are of no use to the
/// join, so nothing is converted until the kind is known.
struct RawEvent : RawFields {
    std::string_view callStack, sequence, forwardThread, correlation, connection, taskType, model, metadata;
    std::string_view megahertz, kilobytes, bytes, transport, link;
    std::string_view address, change, allocated, reserved, deviceType, device;
    std::string_view direction, domain, awaitedStream, awaitedCall;
    std::string_view inputSizes, inputTypes, inputValues, launched;
    std::vector<std::string_view*> setArguments;
    RawFields blank;

    /// Resets the event piece by piece. Zeroing all of it compiles to a string instruction that takes a tenth of the
    /// parser's time.
    void clear() {
        static_cast<RawFields&>(*this) = blank;
        for (std::string_view* argument : setArguments)
            *argument = {};
        setArguments.clear();
    }
};

/// The values of a RawEvent's fields.
namespace tokens {

/// A scalar without its quotes; escapes remain.
inline std::string_view plain(std::string_view token) {
    return unquoted(trimmed(token));
}

/// The whole list or object that starts at this bracket. The parser has already passed it, so it ends within the text.
inline std::string_view wholeValue(const char* bracket) {
    const char* end = bracket;
    bool isInText = false;
    for (int depth = 0; end == bracket || depth > 0; ++end) {
        if (*end == '"')
            isInText = !isInText;
        else if (*end == '\\')
            ++end;
        else if (!isInText)
            depth += static_cast<int>(*end == '[' || *end == '{') - static_cast<int>(*end == ']' || *end == '}');
    }
    return {bracket, end};
}

/// The token of a list is only its bracket.
inline std::string_view wholeList(std::string_view token) {
    return token.starts_with('[') ? wholeValue(token.data()) : "[]";
}

/// A script that went through floats writes "12.0".
inline std::optional<std::int64_t> wholeNumber(std::string_view text) {
    return parseInteger(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
}

/// Ids may be strings, and may exceed 64 bits.
inline std::int64_t identifier(std::string_view token) {
    const std::string_view text = plain(token);
    if (const std::int64_t digits = parsePlainDigits(text, 0); digits >= 0)
        return digits;
    if (const auto number = wholeNumber(text))
        return *number;
    return static_cast<std::int64_t>(std::hash<std::string_view>()(text));
}

inline std::int64_t optionalId(std::string_view token) {
    const std::string_view text = plain(token);
    if (text.empty())
        return noId;
    const std::int64_t digits = parsePlainDigits(text, 0);
    return digits >= 0 ? idOrNone(digits) : idOrNone(wholeNumber(text));
}

/// Negative unless it is a time.
inline Ns microseconds(std::string_view token) {
    const std::string_view text = trimmed(plain(token));
    const Ns digits = parsePlainDigits(text, 3);
    return digits >= 0 ? digits : parseAnyDecimal(text, 3).value_or(-1);
}

} // namespace tokens
} // namespace npulens
