#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace npulens {

/// The fast and the general path of parseScaled(). The fast path takes plain digits with at most `scale` decimals,
/// which is how profilers write nearly every time. It returns -1 for any other text, because GCC would pass an optional
/// through memory, which doubles the cost.
std::int64_t parsePlainDigits(std::string_view text, int scale);
std::optional<std::int64_t> parseAnyDecimal(std::string_view text, int scale);

/// Returns decimal text times 10^scale, rounded half away from zero. The value never passes through a double, which can
/// hold microseconds since the epoch only in steps of 250 ns. Empty if the text is not a number or the result
/// overflows.
inline std::optional<std::int64_t> parseScaled(std::string_view text, int scale) {
    const std::int64_t plain = parsePlainDigits(text, scale);
    return plain >= 0 ? plain : parseAnyDecimal(text, scale);
}

inline std::optional<std::int64_t> parseInteger(std::string_view text) {
    std::int64_t value = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    return result.ec == std::errc() && result.ptr == end ? std::optional(value) : std::nullopt;
}

inline bool isSpace(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

inline char lowered(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

inline std::string_view unquoted(std::string_view text) {
    return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

} // namespace npulens
