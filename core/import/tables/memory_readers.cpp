#include "core/import/tables/memory_readers.h"

#include "core/base/decimal.h"
#include "core/io/csv_table.h"

#include <algorithm>

namespace npulens {
namespace {

bool isPlausibleSize(std::optional<std::int64_t> bytes) {
    return bytes && *bytes >= 0 && *bytes < std::int64_t{1} << 50;
}

/// Sorts the rows of a memory table into its components.
class ComponentRows {
public:
    using Values = std::array<std::optional<std::int64_t>, 3>; ///< Allocated, reserved and active.

    /// False if the row is of no use. A negative size means unknown.
    bool add(std::string_view component, std::int64_t device, std::optional<Ns> time, const Values& values) {
        if (!time || !isPlausibleInterval(*time, 0) || component.empty() || !(values[0] || values[1] || values[2]))
            return false;
        auto& samples = m_samples[{device, std::string(component)}];
        // It might have been the peak.
        if (!values[0] && !samples[0].empty())
            return false;
        for (std::size_t kind = 0; kind < values.size(); ++kind)
            if (isPlausibleSize(values[kind]))
                samples[kind].push_back({*time, *values[kind]});
        return true;
    }

    std::vector<ComponentMemory> take() {
        std::vector<ComponentMemory> components;
        for (auto& [key, samples] : m_samples)
            if (std::ranges::any_of(samples, [](const auto& each) { return !each.empty(); }))
                components.push_back({QString::fromStdString(key.second), key.first, Levels(std::move(samples[0])),
                                      Levels(std::move(samples[1])), Levels(std::move(samples[2]))});
        return components;
    }

private:
    std::map<std::pair<std::int64_t, std::string>, std::array<std::vector<Levels::Sample>, 3>> m_samples;
};

/// Empty if the row is of no use. A release whose allocation lies before the capture has a negative size.
std::optional<MemoryBlock> blockOf(StringId name, std::optional<std::int64_t> bytes, std::optional<Ns> allocated,
                                   std::optional<Ns> released, std::int64_t device) {
    if (!bytes || (!isPlausibleSize(bytes) && (allocated || *bytes < -(std::int64_t{1} << 50) || *bytes > 0)) ||
        (!allocated && !released))
        return std::nullopt;
    return MemoryBlock{allocated.value_or(MemoryBlock::before), released.value_or(MemoryBlock::never), std::abs(*bytes),
                       name, static_cast<std::int32_t>(device)};
}

/// 4 for "NPU:4".
std::int64_t deviceOf(std::string_view cell) {
    return idOrNone(parseInteger(cell.substr(cell.find(':') + 1)));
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

    bool isGarbled() const { return !m_csv.text(m_column).empty() && !bytes(); }

private:
    const CsvTable& m_csv;
    CsvColumn m_column;
    double m_unit;
};

} // namespace

std::vector<ComponentMemory> readLevelCsv(const QString& path, ReadContext context) {
    CsvTable csv(
        path, [](const CsvHeader& header) { return header.find({"component"}) && header.find({"timestamp"}); },
        "Component, Timestamp(us)", context);
    const CsvColumn component = csv.column({"component"});
    const CsvColumn time = csv.column({"timestamp"});
    const CsvColumn device = csv.column({"devicetype", "device"});
    const SizeColumn allocated(csv, "totalallocatedkb", "totalallocatedmb");
    const SizeColumn reserved(csv, "totalreservedkb", "totalreservedmb");
    const SizeColumn active(csv, "totalactivekb", "totalactivemb");
    csv.passOver({"deviceid", "streamptr"});
    ComponentRows rows;
    csv.forEachRow([&] {
        return !allocated.isGarbled() && !reserved.isGarbled() && !active.isGarbled() &&
               rows.add(csv.text(component), deviceOf(csv.text(device)), csv.time(time),
                        {allocated.bytes(), reserved.bytes(), active.bytes()});
    });
    return rows.take();
}

std::vector<MemoryBlock> readBlockCsv(const QString& path, ReadContext context) {
    CsvTable csv(
        path,
        [](const CsvHeader& header) {
            return header.find({"allocationtime"}) && header.find({"releasetime", "duration"});
        },
        "Name, Size(KB), Allocation Time(us), Release Time(us)", context);
    const CsvColumn name = csv.column({"name"});
    const CsvColumn allocation = csv.column({"allocationtime"});
    const CsvColumn release = csv.column({"releasetime"});
    const CsvColumn end = release ? release : csv.column({"duration"});
    const CsvColumn device = csv.column({"devicetype"});
    const SizeColumn size(csv, "sizekb", "sizemb");
    StringInterner intern(context.strings);
    // The totals repeat the memory records.
    csv.passOver({"deviceid", "streamptr", "duration", "activereleasetime", "activeduration", "allocationtotal",
                  "releasetotal"});
    std::vector<MemoryBlock> blocks;
    csv.forEachRow([&] {
        const auto allocated = csv.time(allocation);
        auto released = csv.time(end);
        if (allocated.has_value() == csv.text(allocation).empty() || released.has_value() == csv.text(end).empty() ||
            !isPlausibleInterval(allocated.value_or(0), release ? 0 : released.value_or(0)))
            return false;
        if (released && !release)
            *released += allocated.value_or(0);
        const auto block =
            blockOf(intern(csv.text(name)), size.bytes(), allocated, released, deviceOf(csv.text(device)));
        if (block)
            blocks.push_back(*block);
        return block.has_value();
    });
    return blocks;
}

MemoryUse readDatabaseMemory(const Database& database, ReadContext context) {
    MemoryUse memory;
    if (!database.hasTable("MEMORY_RECORD") && !database.hasTable("NPU_MEM"))
        return memory;
    const DatabaseStrings text(database, context.strings);
    const auto read = [&](const char* table, const QStringList& columns,
                          const std::function<bool(const SqlRow&)>& take) {
        std::int64_t bad = 0;
        database.forEachRow(table, columns, [&](const SqlRow& row) { bad += static_cast<int>(!take(row)); });
        database.reportBadRows(table, bad, context.diagnostics);
    };
    ComponentRows components;
    read("MEMORY_RECORD", {"component", "deviceId", "timestamp", "totalAllocated", "totalReserved", "totalActive"},
         [&](const SqlRow& row) {
             return components.add(context.strings.view(text(row, 0)), row.id(1), row.integer(2),
                                   {row.integer(3), row.integer(4), row.integer(5)});
         });
    read("NPU_MEM", {"type", "deviceId", "timestampNs", "hbm"}, [&](const SqlRow& row) {
        return context.strings.view(text(row, 0)) != "app" ||
               components.add("APP", row.id(1), row.integer(2), {std::nullopt, row.integer(3)});
    });
    memory.components = components.take();

    // The text export names the graph engine's blocks "cann::...". Here, only their lack of a stream tells them.
    std::vector<std::size_t> withoutStream;
    bool recordsStreams = false;
    read("OP_MEMORY", {"name", "size", "allocationTime", "releaseTime", "deviceId", "streamPtr"},
         [&](const SqlRow& row) {
             const auto block = blockOf(text(row, 0), row.integer(1), row.integer(2), row.integer(3), row.id(4));
             if (!block)
                 return false;
             recordsStreams = recordsStreams || row.integer(5);
             if (!row.integer(5) && block->name != StringId::None)
                 withoutStream.push_back(memory.blocks.size());
             memory.blocks.push_back(*block);
             return true;
         });
    for (const std::size_t index : withoutStream)
        if (const std::string name(context.strings.view(memory.blocks[index].name));
            recordsStreams && name.find("::") == std::string::npos)
            memory.blocks[index].name = context.strings.intern("cann::" + name);

    std::map<std::int64_t, std::string> names;
    database.forEachRow("ENUM_MODULE", {"id", "name"},
                        [&](const SqlRow& row) { names[row.id(0)] = row.text(1).toStdString(); });
    ComponentRows modules;
    read("NPU_MODULE_MEM", {"moduleId", "deviceId", "timestampNs", "totalReserved"}, [&](const SqlRow& row) {
        const std::string& name = names.try_emplace(row.id(0), std::to_string(row.id(0))).first->second;
        return modules.add(name, row.id(1), row.integer(2), {std::nullopt, row.integer(3)});
    });
    memory.modules = modules.take();
    return memory;
}

} // namespace npulens
