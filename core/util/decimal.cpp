#include "core/util/decimal.h"

#include <limits>

namespace npulens {
namespace {

std::string_view takeDigits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && isDigit(text[count]))
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

/// Digits with at most `scale` decimals, as profilers write nearly every time. Empty for anything else.
std::optional<std::int64_t> parsePlain(std::string_view text, int scale) {
    std::uint64_t value = 0;
    std::size_t at = 0;
    const auto takeAll = [&] {
        const std::size_t first = at;
        for (; at < text.size() && isDigit(text[at]); ++at)
            value = value * 10 + (text[at] - '0');
        return static_cast<std::int64_t>(at - first);
    };
    const std::int64_t whole = takeAll();
    at += static_cast<int>(at < text.size() && text[at] == '.');
    std::int64_t decimals = takeAll();
    if (whole == 0 || at < text.size() || decimals > scale ||
        whole + scale > std::numeric_limits<std::uint64_t>::digits10)
        return std::nullopt;
    for (; decimals < scale; ++decimals)
        value *= 10;
    return value <= std::numeric_limits<std::int64_t>::max() ? std::optional<std::int64_t>(value) : std::nullopt;
}

} // namespace

std::optional<std::int64_t> parseScaled(std::string_view text, int scale) {
    if (const auto plain = parsePlain(text, scale))
        return plain;
    const bool negative = takeSign(text);
    const std::string_view whole = takeDigits(text);
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = takeDigits(text);
    }
    if (whole.empty() && fraction.empty())
        return std::nullopt;

    std::int64_t shift = scale;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        const bool negativeExponent = takeSign(text);
        const auto exponent = parseInteger(takeDigits(text));
        if (!exponent || *exponent > std::numeric_limits<double>::max_exponent)
            return std::nullopt;
        shift += negativeExponent ? -*exponent : *exponent;
    }
    if (!text.empty())
        return std::nullopt;

    const auto digitAt = [&](std::size_t index) -> int {
        if (index < whole.size())
            return whole[index] - '0';
        index -= whole.size();
        return index < fraction.size() ? fraction[index] - '0' : 0;
    };
    const std::int64_t kept = std::ssize(whole) + shift;
    constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    std::uint64_t value = 0;
    for (std::int64_t index = 0; index < kept; ++index) {
        if (value > largest / 10)
            return std::nullopt;
        value = value * 10 + digitAt(index);
    }
    if (kept >= 0 && digitAt(kept) >= 5)
        ++value;
    if (value > largest)
        return std::nullopt;
    return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
}

} // namespace npulens
