#include "core/base/decimal.h"

#include <QtEndian>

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

/// Converts them side by side in one register. Empty unless all eight are digits.
std::optional<std::uint64_t> eightDigits(const char* text) {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    std::uint64_t lanes = qFromLittleEndian<quint64>(text) ^ ones * '0';
    if (((lanes | (lanes + ones * 6)) & ones * 0xF0) != 0)
        return std::nullopt;
    lanes = (lanes * 10 + (lanes >> 8)) & 0x00FF'00FF'00FF'00FF;
    lanes = (lanes * 100 + (lanes >> 16)) & 0x0000'FFFF'0000'FFFF;
    return (lanes * 10'000 + (lanes >> 32)) & 0xFFFF'FFFF;
}

} // namespace

std::int64_t parsePlainDigits(std::string_view text, int scale) {
    std::uint64_t value = 0;
    std::size_t at = 0;
    const auto takeAll = [&] {
        const std::size_t first = at;
        for (std::optional<std::uint64_t> eight; at + 8 <= text.size() && (eight = eightDigits(&text[at])); at += 8)
            value = value * 100'000'000 + *eight;
        for (; at < text.size() && isDigit(text[at]); ++at)
            value = value * 10 + (text[at] - '0');
        return static_cast<std::int64_t>(at - first);
    };
    const std::int64_t whole = takeAll();
    at += static_cast<int>(at < text.size() && text[at] == '.');
    std::int64_t decimals = takeAll();
    if (whole == 0 || at < text.size() || decimals > scale ||
        whole + scale > std::numeric_limits<std::uint64_t>::digits10)
        return -1;
    for (; decimals < scale; ++decimals)
        value *= 10;
    return value <= std::numeric_limits<std::int64_t>::max() ? static_cast<std::int64_t>(value) : -1;
}

std::optional<std::int64_t> parseAnyDecimal(std::string_view text, int scale) {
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
