#include "core/import/discover/first_times.h"

#include "core/import/discover/unpack.h"
#include "core/import/tables/csv_readers.h"
#include "core/import/trace/gpu_trace.h"

#include <QRegularExpression>

namespace npulens {
namespace {

std::optional<Ns> plainTimeIn(const CsvRecords& records, const CsvColumn& column) {
    if (column.index >= std::ssize(records.cells()))
        return std::nullopt;
    std::string cell(records.cells()[column.index]);
    std::ranges::replace(cell, ',', '.');
    if (cell.find_first_not_of("0123456789.") != std::string::npos)
        return std::nullopt;
    return parseScaled(cell, column.timeScale.value_or(3));
}

} // namespace

std::vector<Kernel> firstKernelsOf(const QString& table) {
    constexpr std::int64_t rowsLookedAt = 16;
    std::vector<Kernel> kernels;
    if (isCompressedFile(table)) {
        withPlainHead(table, 64 << 10, [&kernels](const QString& head) { kernels = firstKernelsOf(head); });
        return kernels;
    }
    try {
        const auto layout = findCsvLayout(table, isKernelHeader);
        if (!layout)
            return {};
        const CsvColumn startColumn = layout->header.find({"starttime", "taskstarttime"});
        const CsvColumn durationColumn = layout->header.find({"duration", "taskduration"});
        // Old tables name no unit for the start, and differ in it.
        if (!startColumn.timeScale || !durationColumn)
            return {};
        const std::int64_t lastLine = layout->headerLine + rowsLookedAt;
        for (CsvRecords records(table, layout->delimiter); records.next() && records.line() <= lastLine;) {
            const auto start = plainTimeIn(records, startColumn);
            const auto duration = plainTimeIn(records, durationColumn);
            if (records.line() > layout->headerLine && start && duration && isPlausibleInterval(*start, *duration))
                kernels.push_back({.start = *start, .duration = *duration});
        }
    } catch (const Error&) {
        // The table's own reader reports it.
    }
    return kernels;
}

std::optional<Ns> ifCalendarTime(Ns time) {
    constexpr Ns year2015 = 1'420'000'000'000'000'000;
    return time > year2015 ? std::optional(time) : std::nullopt;
}

std::optional<Ns> timeOfTrace(const QString& trace) {
    static const QRegularExpression stamp(R"("ts"\s*:\s*"?(\d{2,16})(?!\d))");
    const qint64 microseconds = stamp.match(QString::fromUtf8(readHead(trace, 64 << 10))).captured(1).toLongLong();
    if (microseconds == 0 || microseconds > 4'000'000'000'000'000)
        return std::nullopt;
    const auto absolute = ifCalendarTime(microseconds * 1000);
    return absolute ? absolute : ifCalendarTime(microseconds * 1000 + baseTimeOf(trace));
}

} // namespace npulens
