#pragma once

#include "core/base/text.h"

#include <QString>

#include <cstdint>
#include <set>

namespace npulens {

/// In the unit that fits, such as "785.18 us" or "4.27 ms".
QString formatDuration(std::int64_t nanoseconds);
/// Formats a duration with its sign.
QString formatChange(std::int64_t nanoseconds);
QString formatShare(double fraction);
QString formatCount(std::int64_t count);
/// In powers of ten, as communication files count.
QString formatBytes(std::int64_t bytes);
/// In powers of two, as memory files count.
QString formatMemory(std::int64_t bytes);
QString formatBandwidth(double gigabytesPerSecond);
/// "4.41 TFLOP"
QString formatFlops(double flops);
/// "1.25×"
QString formatFactor(double factor);
/// "0-3, 7"
QString formatRanges(const std::set<std::int64_t>& numbers);
/// Like formatRanges(), but gives only the first few ranges, then "…" and the count.
QString formatRangesBriefly(const std::set<std::int64_t>& numbers);
/// "rank 3" or "ranks 2-3". It is empty for none.
Text nameRanks(const std::set<std::int64_t>& ranks,
               QString (*format)(const std::set<std::int64_t>&) = formatRangesBriefly);
/// The reverse of formatRanges(). Empty if the text is anything else.
std::optional<std::set<std::int64_t>> parseRanges(const QString& text);
/// "32,3;64" becomes "[32,3];[64]", which no spreadsheet takes for a number.
QString formatShapes(const QString& shapes);
/// The readable form of a mangled C++ name; any other name unchanged.
QString demangled(const QString& name);
QString elided(const QString& text, qsizetype length);
/// The columns that the text takes in a terminal: two for a Chinese character, and none for a combining mark.
int terminalWidth(const QString& text);
Text kernelCount(std::int64_t count);
Text callCount(std::int64_t count);

} // namespace npulens
