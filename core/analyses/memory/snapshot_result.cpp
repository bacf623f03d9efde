#include "core/analyses/memory/snapshot_result.h"

#include "core/analyses/memory/pool_verdict.h"
#include "core/base/format.h"

#include <QFileInfo>

#include <algorithm>

namespace npulens {
namespace {

bool isWholeNumber(const QString& text) {
    bool isNumber = false;
    text.toUInt(&isNumber);
    return isNumber;
}

void addRowsOfDevice(Table& table, DevicePool pool, const Table& part) {
    table.title = part.title;
    table.columns = part.columns;
    table.columns.insert(table.columns.begin(), {{"rank", Text::tr("Rank"), Column::Kind::Id},
                                                 {"device", Text::tr("Device"), Column::Kind::Id}});
    for (Row row : part.rows) {
        row.insert(row.begin(), {pool.rank->id, pool.history->device});
        table.rows.push_back(std::move(row));
    }
}

std::vector<DevicePool> chosenPools(const Context& context) {
    std::vector<DevicePool> pools = devicePoolsOf(context.profile(), context.filter);
    if (const QString wanted = context.arguments.texts("device").value(0); !wanted.isEmpty()) {
        std::set<std::int64_t> devices;
        for (const DevicePool pool : pools)
            devices.insert(pool.history->device);
        std::erase_if(pools, [&wanted](DevicePool pool) { return pool.history->device != wanted.toUInt(); });
        if (pools.empty())
            rejectValue("--device", wanted, Text::literal(formatRanges(devices)));
    }
    return pools;
}

Text othersInWords(const Profile& profile, const std::vector<DevicePool>& pools, DevicePool shown) {
    constexpr std::size_t mostNamed = 8;
    std::vector<Text> failed;
    for (const DevicePool pool : pools)
        if (pool.history != shown.history && !pool.history->failures.empty() && failed.size() <= mostNamed)
            failed.push_back(failed.size() < mostNamed ? deviceTitle(profile, pool) : Text::literal("…"));
    return Text::sentences(
        {failed.empty() ? Text() : Text::tr("Memory also ran out on %1.").arg(Text::list(failed)),
         pools.size() < 2
             ? Text()
             : Text::tr("There are %1 devices; --rank and --device choose another.").arg(std::ssize(pools))});
}

} // namespace

std::vector<DevicePool> devicePoolsOf(const Profile& profile, const Filter& filter) {
    std::vector<DevicePool> pools;
    for (const Rank& rank : profile.ranks)
        if (const MemorySnapshot* snapshot = memorySnapshotOf(rank); snapshot != nullptr && filter.hasRank(rank.id))
            std::ranges::transform(snapshot->pools, std::back_inserter(pools), [&rank](const PoolHistory& pool) {
                return DevicePool{&rank, &pool};
            });
    return pools;
}

DevicePool mostUrgent(const std::vector<DevicePool>& pools) {
    return *std::ranges::max_element(
        pools, {}, [](DevicePool pool) { return std::pair(!pool.history->failures.empty(), pool.history->peak); });
}

Text deviceTitle(const Profile& profile, DevicePool pool) {
    return profile.ranks.size() > 1 || !pool.rank->idIsAssumed
               ? Text::tr("device %1 of rank %2").arg(pool.history->device).arg(pool.rank->id)
               : Text::tr("device %1").arg(pool.history->device);
}

Table deviceTable(const std::vector<DevicePool>& pools) {
    using enum Column::Audience;
    constexpr Column::Kind memory = Column::Kind::Memory;
    Table table{
        Text::tr("Devices"),
        {{"rank", Text::tr("Rank"), Column::Kind::Id},
         {"device", Text::tr("Device"), Column::Kind::Id},
         segmentCountColumn(),
         {"reserved_bytes", Text::tr("Reserved"), memory, All,
          Text::tr("The size of all segments when the snapshot was taken.")},
         {"allocated_bytes", Text::tr("Allocated"), memory, All,
          Text::tr("The size of the blocks that the program held then.")},
         {"peak_bytes", Text::tr("Peak"), memory, All, Text::tr("The peak of requested memory within the history.")},
         {"peak_reserved_bytes", Text::tr("Reserved"), memory, Programs},
         {"events", Text::tr("Events"), Column::Kind::Count, All, Text::tr("The length of the history.")},
         {"out_of_memory", Text::tr("Out of memory"), Column::Kind::Count, All,
          Text::tr("How many requests failed within the history.")},
         {"file", Text::tr("File")}}};
    for (const auto& [rank, pool] : pools) {
        const auto ifRecorded = [](bool isRecorded, std::int64_t value) {
            return optionalCell(isRecorded ? std::optional(value) : std::nullopt);
        };
        table.rows.push_back({rank->id, pool->device, pool->segments, pool->reserved, pool->allocated,
                              optionalCell(pool->knownPeak()), ifRecorded(pool->recordsBlocks, pool->peakReserved),
                              std::int64_t{pool->events},
                              ifRecorded(pool->recordsBlocks || !pool->failures.empty(), std::ssize(pool->failures)),
                              QFileInfo(rank->folder).fileName()});
    }
    return table;
}

Parameter momentParameter() {
    return {.name = "at",
            .kind = Parameter::Kind::Words,
            .help = Text::tr("The moment to show in a memory snapshot: oom, peak, end, or an event number"),
            .valueName = "MOMENT",
            .check = [](const QString& word) {
                if (word != "oom" && word != "peak" && word != "end" && !isWholeNumber(word))
                    rejectValue("--at", word, Text::literal("oom, peak, end, 0, 1, 2 …"));
            }};
}

Parameter deviceParameter() {
    return {.name = "device",
            .kind = Parameter::Kind::Words,
            .help = Text::tr("Only this device of a memory snapshot"),
            .valueName = "N",
            .check = [](const QString& word) {
                if (!isWholeNumber(word))
                    rejectValue("--device", word, Text::literal("0, 1, 2 …"));
            }};
}

std::optional<Moment> momentCalled(const QString& word, const PoolHistory& pool) {
    if ((word.isEmpty() || word == "oom") && !pool.failures.empty())
        return pool.failures.back().at;
    if ((word.isEmpty() || word == "peak") && pool.recordsBlocks)
        return pool.peakAt;
    if (word.isEmpty() || word == "end")
        return pool.end();
    return isWholeNumber(word) && word.toUInt() <= pool.events ? std::optional(word.toUInt()) : std::nullopt;
}

PoolView viewPool(const Dataset& data, DevicePool pool, Moment moment) {
    const PoolState state(*pool.history, moment);
    const BlockOwners owners(data, *pool.history);
    return {poolVerdict(state, owners, memorySnapshotOf(*pool.rank)->maker, deviceTitle(data.profile(), pool)),
            poolPictures(state, owners), poolTables(state, owners)};
}

Result snapshotResult(const Context& context) {
    const std::vector<DevicePool> all = chosenPools(context);
    const QString word = context.arguments.texts("at").value(0);
    std::vector<DevicePool> pools = all;
    std::erase_if(pools, [&word](DevicePool pool) { return !momentCalled(word, *pool.history); });
    if (pools.empty())
        throw UsageError("wrong-usage", context.profile().path,
                         Text::tr("The snapshot's history has no moment \"%1\".").arg(word),
                         Text::tr("Leave out --at."));

    const DevicePool first = mostUrgent(pools);
    const PoolView view = viewPool(*context.data, first, *momentCalled(word, *first.history));
    std::vector<Table> tables(view.tables.size());
    const auto addDevice = [&tables](DevicePool pool, const std::vector<PoolTable>& parts) {
        for (std::size_t index = 0; index < tables.size(); ++index)
            addRowsOfDevice(tables[index], pool, parts[index].content.table);
    };
    addDevice(first, view.tables);
    for (const DevicePool pool : pools) {
        context.progress.throwIfCancelled();
        // A report has room for one device.
        if (pool.history != first.history && context.purpose != Purpose::Report)
            addDevice(pool, poolTables(PoolState(*pool.history, *momentCalled(word, *pool.history)),
                                       BlockOwners(*context.data, *pool.history)));
    }

    Section section{Text::tr("Memory")};
    section.blocks.assign(view.words.begin(), view.words.end());
    section.blocks.emplace_back(othersInWords(context.profile(), all, first));
    for (const PoolPicture& each : view.pictures)
        section.blocks.emplace_back(each.picture);
    section.blocks.emplace_back(Listing{"devices", deviceTable(all)});
    constexpr std::size_t briefRows = 10;
    for (std::size_t index = 0; index < tables.size(); ++index)
        section.blocks.emplace_back(Listing{view.tables[index].name, std::move(tables[index]), nullptr, briefRows});
    return {.sections = {std::move(section)}};
}

} // namespace npulens
