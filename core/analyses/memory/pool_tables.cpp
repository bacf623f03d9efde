#include "core/analyses/memory/pool_tables.h"

#include "core/analyses/memory/shortage.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {
namespace {

Column memoryColumn(const char* key, const Text& title, const Text& meaning,
                    Column::Audience audience = Column::Audience::All) {
    return {key, title, Column::Kind::Memory, audience, meaning};
}

Column requestedColumn(const char* key) {
    return memoryColumn(key, Text::tr("Requested"), Text::tr("The size that the program requested, before rounding."));
}

Column eventColumn(const char* key, const Text& title) {
    return {key, title, Column::Kind::Id, Column::Audience::All,
            Text::tr("The event's place in the device's history, from 1.")};
}

Column eventTimeColumn() {
    return {"time_ns", Text::tr("Time"), Column::Kind::Duration, Column::Audience::Programs};
}

Column addressColumn() {
    return {"address", Text::tr("Address"), Column::Kind::Text, Column::Audience::All,
            Text::tr("Its start address on the device.")};
}

QString inHexadecimal(std::int64_t number) {
    return "0x" + QString::number(static_cast<quint64>(number), 16);
}

Cell flagCell(bool isSet) {
    return QString(isSet ? "true" : "false");
}

template <typename Item>
std::vector<Item> followedBy(std::vector<Item> first, const std::vector<Item>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<Column> ownerColumns() {
    return {{"label", keyTitle(GroupKey::Line), Column::Kind::Text, Column::Audience::Readers,
             Text::tr("The innermost frame of your Python code at the allocation or, if there is none, a library's.")},
            {"line", keyTitle(GroupKey::Line), Column::Kind::Frame, Column::Audience::Programs}};
}

Row ownerCells(const BlockOwners& owners, BlockOwner owner) {
    return {owners.label(owner), owners.data().text(owner.frame)};
}

std::vector<Column> useColumns() {
    return {memoryColumn("reserved_bytes", Text::tr("Reserved"),
                         Text::tr("The memory that the allocator took from the device.")),
            requestedColumn("requested_bytes"),
            memoryColumn("free_bytes", Text::tr("Free"), Text::tr("Reserved, but not allocated.")),
            memoryColumn("largest_free_bytes", Text::tr("Largest free block"),
                         Text::tr("The largest contiguous free block.")),
            {"fragmentation", Text::tr("Fragmentation"), Column::Kind::Ratio, Column::Audience::All,
             Text::tr("The share of free memory outside the largest free block.")}};
}

Row useCells(const PoolUse& use) {
    Row cells{use.reserved, use.requested, use.free, use.largestFree, Cell()};
    if (const auto share = use.fragmentation())
        cells.back() = *share;
    return cells;
}

std::vector<Column> kindColumns() {
    return {{"stream", Text::tr("Stream"), Column::Kind::Text, Column::Audience::All,
             Text::tr("The handle of the stream that owns its free memory.")},
            {"kind_label", Text::tr("Kind"), Column::Kind::Text, Column::Audience::Readers,
             Text::tr("Requests of up to 1 MiB use separate segments, and so do captured graphs.")},
            {"kind", Text::tr("Kind"), Column::Kind::Text, Column::Audience::Programs},
            {"expandable", Text::tr("expandable"), Column::Kind::Flag, Column::Audience::Programs},
            {"private_pool", Text::tr("private pools"), Column::Kind::Text, Column::Audience::Programs}};
}

Row kindCells(const PoolRange& range) {
    const auto [name, title] =
        range.use == PoolRange::Use::Small   ? std::pair(QString("small"), Text::tr("small blocks"))
        : range.use == PoolRange::Use::Large ? std::pair(QString("large"), Text::tr("large blocks"))
                                             : std::pair(QString("workspace"), Text::tr("workspace"));
    const QString pool = range.isPrivate()
                             ? QString::number(range.privatePool[0]) + ',' + QString::number(range.privatePool[1])
                             : QString();
    return {inHexadecimal(range.stream),
            Text::list({title, range.isExpandable ? Text::tr("expandable") : Text(),
                        range.isPrivate() ? Text::tr("private pool %1").arg(pool) : Text()}),
            name, flagCell(range.isExpandable), pool};
}

Table momentTable(const PoolState& state) {
    using enum Column::Audience;
    const PoolHistory& pool = state.history;
    Table table{Text::tr("The pool at that moment"),
                followedBy<Column>({{"moment", Text::tr("Moment"), Column::Kind::Text, Programs},
                                    eventColumn("event", Text::tr("Event")),
                                    eventTimeColumn(),
                                    {"cause", Text::tr("Cause"), Column::Kind::Text, Programs},
                                    {"cause_label", Text::tr("Cause"), Column::Kind::Text, Readers,
                                     Text::tr("Why the request failed.")},
                                    memoryColumn("usable_bytes", Text::tr("Largest free block"), {}, Programs),
                                    memoryColumn("pending_bytes", Text::tr("pending frees"), {}, Programs),
                                    memoryColumn("stranded_bytes", Text::tr("Free"), {}, Programs),
                                    {"sizes_known", Text::tr("Size"), Column::Kind::Flag, Programs}},
                                   useColumns())};
    const OutOfMemory* failure = state.failure();
    Row row{QString(failure != nullptr        ? "oom"
                    : state.at == pool.end()  ? "end"
                    : state.at == pool.peakAt ? "peak"
                                              : "event"),
            idCell(state.at == pool.end() ? noId : std::int64_t{state.at}), optionalCell(pool.timeAt(state.at))};
    Row ofFailure(3);
    if (failure != nullptr) {
        const Shortage shortage = shortageOf(state, *failure);
        ofFailure = {QString(causeName(shortage.cause)), causeTitle(shortage.cause), shortage.largestUsable};
    }
    row = followedBy<Cell>(followedBy(row, ofFailure),
                           {state.pending, state.use.stranded, flagCell(state.areSizesKnown)});
    table.rows.push_back(followedBy(row, useCells(state.use)));
    return table;
}

BlockTable holderTable(const Text& title, std::span<const PoolBlock* const> blocks, const BlockOwners& owners,
                       BlockOwners::By by) {
    using enum Column::Audience;
    const bool byStack = by == BlockOwners::By::Stack;
    BlockTable result{
        {title, followedBy<Column>(
                    ownerColumns(),
                    {{"callee", Text::tr("Via"), Column::Kind::Frame, byStack ? All : Nobody,
                      Text::tr("The innermost Python frame, if it belongs to a library.")},
                     {"count", Text::tr("Blocks"), Column::Kind::Count},
                     requestedColumn("bytes"),
                     {"share", Text::tr("Share"), Column::Kind::Share},
                     {"before_history", Text::tr("(allocated before the history)"), Column::Kind::Flag, Programs},
                     {"stack", keyTitle(GroupKey::Stack), Column::Kind::Stack, byStack ? Programs : Nobody}})}};
    std::int64_t all = 0;
    for (const PoolBlock* block : blocks)
        all += block->requested;
    const Dataset& data = owners.data();
    for (const OwnedBlocks& group : owners.group(blocks, by)) {
        result.table.rows.push_back(followedBy<Cell>(ownerCells(owners, group.owner),
                                                     {data.text(owners.calleeOf(group.stack)), group.count, group.bytes,
                                                      shareOf(group.bytes, all), flagCell(group.owner.isOlder),
                                                      data.frames(byStack ? group.stack : StackId::None)}));
        result.stacks.push_back(group.stack);
    }
    return result;
}

BlockTable largestBlockTable(const PoolState& state, const BlockOwners& owners) {
    constexpr std::size_t most = 1000;
    std::vector<const PoolBlock*> blocks = state.blocks;
    std::ranges::stable_sort(blocks, std::greater(), &PoolBlock::requested);
    blocks.resize(std::min(blocks.size(), most));
    BlockTable result{{Text::tr("Largest blocks"),
                       followedBy<Column>(ownerColumns(),
                                          {requestedColumn("bytes"),
                                           memoryColumn("size_bytes", Text::tr("Size"), {}, Column::Audience::Programs),
                                           eventColumn("allocated_event", Text::tr("Allocated at")),
                                           eventColumn("freed_event", Text::tr("Freed at")), addressColumn()})}};
    const auto eventCell = [&state](Moment moment) {
        return idCell(moment > 0 && moment <= state.history.events ? std::int64_t{moment} : noId);
    };
    for (const PoolBlock* block : blocks) {
        result.table.rows.push_back(followedBy<Cell>(ownerCells(owners, owners.of(*block)),
                                                     {block->requested, block->size, eventCell(block->life.from),
                                                      eventCell(block->life.until), inHexadecimal(block->address)}));
        result.stacks.push_back(block->stack);
    }
    return result;
}

Table segmentTable(const PoolState& state) {
    Table table{Text::tr("Segments"), followedBy(followedBy({addressColumn()}, kindColumns()), useColumns())};
    std::vector<const PoolSegment*> segments(state.segments.size());
    std::ranges::transform(state.segments, segments.begin(), [](const PoolSegment& segment) { return &segment; });
    std::ranges::stable_sort(segments, std::greater(), [](const PoolSegment* segment) {
        return std::pair(segment->use.stranded, segment->use.reserved);
    });
    for (const PoolSegment* segment : segments)
        table.rows.push_back(
            followedBy(followedBy<Cell>({inHexadecimal(segment->range.address)}, kindCells(segment->range)),
                       useCells(segment->use)));
    return table;
}

Table streamTable(const PoolState& state) {
    Table table{Text::tr("Streams and pools"),
                followedBy(followedBy(kindColumns(), {segmentCountColumn()}), useColumns())};
    std::map<std::tuple<std::array<std::int64_t, 2>, std::int64_t, PoolRange::Use, bool>, std::pair<PoolRange, PoolUse>>
        pools;
    for (const PoolSegment& segment : state.segments) {
        const PoolRange& range = segment.range;
        auto& [example, use] = pools[{range.privatePool, range.stream, range.use, range.isExpandable}];
        example = range;
        use.add(segment.use);
    }
    for (const auto& [key, pool] : pools)
        table.rows.push_back(
            followedBy(followedBy<Cell>(kindCells(pool.first), {pool.second.segments}), useCells(pool.second)));
    return table;
}

BlockTable failureTable(const PoolHistory& pool, const BlockOwners& owners) {
    BlockTable result{
        {Text::tr("Out of memory"),
         followedBy<Column>(
             ownerColumns(),
             {eventColumn("event", Text::tr("Event")),
              eventTimeColumn(),
              memoryColumn("asked_bytes", Text::tr("Failed request"), Text::tr("The size of the request that failed.")),
              memoryColumn("device_free_bytes", Text::tr("Free on the device"),
                           Text::tr("What the driver had left, outside the pool.")),
              useColumns()[0],
              useColumns()[1],
              {"stack", keyTitle(GroupKey::Stack), Column::Kind::Stack, Column::Audience::Programs}})}};
    for (const OutOfMemory& failure : pool.failures) {
        result.table.rows.push_back(followedBy<Cell>(ownerCells(owners, {owners.lineOf(failure.stack)}),
                                                     {std::int64_t{failure.at}, optionalCell(pool.timeAt(failure.at)),
                                                      failure.asked, optionalCell(failure.deviceFree), failure.reserved,
                                                      failure.requested, owners.data().frames(failure.stack)}));
        result.stacks.push_back(failure.stack);
    }
    return result;
}

} // namespace

Column segmentCountColumn() {
    return {"segments", Text::tr("Segments"), Column::Kind::Count, Column::Audience::All,
            Text::tr("The number of segments that the allocator took from the device.")};
}

std::vector<PoolTable> poolTables(const PoolState& state, const BlockOwners& owners) {
    using enum BlockOwners::By;
    std::vector<const PoolBlock*> kept;
    for (const PoolBlock& block : state.history.blocks)
        if (block.life.from > 0 && block.life.from < state.history.end() && block.dropped == Lifetime::never)
            kept.push_back(&block);
    return {{"lines", holderTable(Text::tr("Live, by line"), state.blocks, owners, Line)},
            {"alive", holderTable(Text::tr("Live, by stack"), state.blocks, owners, Stack)},
            {"blocks", largestBlockTable(state, owners)},
            {"never_released", holderTable(Text::tr("Blocks never released"), kept, owners, Stack)},
            {"moment", {momentTable(state)}},
            {"pools", {streamTable(state)}},
            {"segments", {segmentTable(state)}},
            {"out_of_memory", failureTable(state.history, owners)}};
}

} // namespace npulens
