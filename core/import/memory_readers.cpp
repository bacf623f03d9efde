#include "core/import/memory_readers.h"

#include "core/import/csv_table.h"

#include <algorithm>

namespace npulens {
namespace {

/// The other components are their sum, or samples of the whole process.
bool isAllocator(std::string_view component) {
    return component == "PTA" || component == "GE";
}

bool isPlausibleSize(std::optional<std::int64_t> bytes) {
    return bytes && *bytes >= 0 && *bytes < std::int64_t{1} << 50;
}

void sortSamples(MemoryUse& memory) {
    for (std::vector<MemorySample>& samples : memory.ofComponent)
        std::ranges::stable_sort(samples, {}, &MemorySample::time);
}

/// A column in KB or MB, which memory files count in 1024s.
class SizeColumn {
public:
    SizeColumn(CsvTable& csv, const char* inKilobytes, const char* inMegabytes)
        : m_csv(csv), m_column(csv.column({inKilobytes, inMegabytes})),
          m_unit(csv.header().find({inKilobytes}) ? 1 << 10 : 1 << 20) {}

    std::optional<std::int64_t> bytes() const {
        const auto value = m_csv.real(m_column);
        return value && std::abs(*value) < 1e12 ? std::optional<std::int64_t>(std::llround(*value * m_unit))
                                                : std::nullopt;
    }

private:
    const CsvTable& m_csv;
    CsvColumn m_column;
    double m_unit;
};

} // namespace

void readMemoryCsv(const QString& path, MemoryUse& memory, ReadContext context) {
    CsvTable csv(
        path, [](const CsvHeader& header) { return header.find({"component"}) && header.find({"timestamp"}); },
        "Component, Timestamp(us)", context);
    const CsvColumn component = csv.column({"component"});
    const CsvColumn time = csv.column({"timestamp"});
    const SizeColumn allocated(csv, "totalallocatedkb", "totalallocatedmb");
    const SizeColumn reserved(csv, "totalreservedkb", "totalreservedmb");
    csv.forEachRow([&] {
        if (!isAllocator(csv.text(component)))
            return true;
        const std::array values{csv.time(time), allocated.bytes(), reserved.bytes()};
        if (!values[0] || !isPlausibleSize(values[1]) || !isPlausibleSize(values[2]))
            return false;
        memory.ofComponent[QString::fromUtf8(bytesOf(csv.text(component)))].push_back(
            {*values[0], *values[1], *values[2]});
        return true;
    });
    sortSamples(memory);
}

void readBlockCsv(const QString& path, MemoryUse& memory, ReadContext context) {
    CsvTable csv(
        path,
        [](const CsvHeader& header) {
            return header.find({"allocationtime"}) && header.find({"releasetime", "duration"});
        },
        "Name, Size(KB), Allocation Time(us), Release Time(us)", context);
    const CsvColumn name = csv.column({"name"});
    const CsvColumn allocation = csv.column({"allocationtime"});
    const CsvColumn release = csv.column({"releasetime", "duration"});
    const SizeColumn size(csv, "sizekb", "sizemb");
    csv.forEachRow([&] {
        if (!csv.text(release).empty() || csv.text(allocation).empty())
            return true;
        if (!csv.time(allocation) || !isPlausibleSize(size.bytes()))
            return false;
        memory.liveBlocks.push_back({*csv.time(allocation), context.strings.intern(csv.text(name)), *size.bytes()});
        return true;
    });
}

MemoryUse readDatabaseMemory(const Database& database, ReadContext context) {
    MemoryUse memory;
    if (!database.hasTable("MEMORY_RECORD"))
        return memory;
    const DatabaseStrings text(database, context.strings);
    std::int64_t bad = 0;
    database.forEachRow("MEMORY_RECORD", {"component", "timestamp", "totalAllocated", "totalReserved"},
                        [&](const SqlRow& row) {
                            if (!isAllocator(context.strings.view(text(row, 0))))
                                return;
                            if (row.integer(1) && isPlausibleSize(row.integer(2)) && isPlausibleSize(row.integer(3)))
                                memory.ofComponent[context.strings.text(text(row, 0))].push_back(
                                    {*row.integer(1), *row.integer(2), *row.integer(3)});
                            else
                                ++bad;
                        });
    database.reportBadRows("MEMORY_RECORD", bad, context.diagnostics);
    database.forEachRow("OP_MEMORY", {"name", "size", "allocationTime", "releaseTime"}, [&](const SqlRow& row) {
        if (!row.integer(3) && row.integer(2) && isPlausibleSize(row.integer(1)))
            memory.liveBlocks.push_back({*row.integer(2), text(row, 0), *row.integer(1)});
    });
    sortSamples(memory);
    return memory;
}

} // namespace npulens
