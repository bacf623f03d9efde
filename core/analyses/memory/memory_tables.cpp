#include "core/analyses/memory/memory_tables.h"

#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {

using Kind = Column::Kind;

MemoryBlocks::MemoryBlocks(const Dataset& data, const Rank& rank)
    : m_data(data), m_memory(*rank.memory),
      m_operators(rank.activity ? rank.activity->operators : std::vector<HostEvent>()) {
    for (const HostEvent& event : m_operators.slices())
        m_threads.insert(event.thread);
}

/// A block names its operator but not the thread.
const HostEvent* MemoryBlocks::operatorOf(const MemoryBlock& block) const {
    for (const std::int64_t thread : m_threads) {
        const HostEvent* op = m_operators.innermost({thread, block.allocated});
        while (op != nullptr && op->name != block.name)
            op = m_operators.parent(op);
        if (op != nullptr)
            return op;
    }
    return nullptr;
}

StackId MemoryBlocks::stackOf(const MemoryBlock& block) const {
    for (const HostEvent* op = operatorOf(block); op != nullptr; op = callerOf(op))
        if (op->stack != StackId::None)
            return op->stack;
    return StackId::None;
}

BlockTable MemoryBlocks::grouped(const Text& title, const AliveBlocks& alive) const {
    const auto& [blocks, unlisted] = alive;
    struct Sum {
        StringId name = StringId::None;
        StackId stack = StackId::None;
        std::int64_t count = 0;
        std::int64_t bytes = 0;
    };
    std::vector<Sum> sums;
    std::map<std::pair<StringId, StackId>, std::size_t> numbers;
    std::int64_t all = unlisted;
    for (const MemoryBlock* block : blocks) {
        const StackId stack = stackOf(*block);
        const auto [number, isNew] = numbers.try_emplace({block->name, stack}, sums.size());
        Sum& sum = isNew ? sums.emplace_back(Sum{block->name, stack}) : sums[number->second];
        ++sum.count;
        sum.bytes += block->bytes;
        all += block->bytes;
    }
    if (unlisted > 0)
        sums.push_back({.bytes = unlisted});
    std::ranges::stable_sort(sums, std::greater(), &Sum::bytes);

    BlockTable result{{title,
                       {{"op", Text::tr("Operator")},
                        {"line", keyTitle(GroupKey::Line), Kind::Frame},
                        {"count", Text::tr("Blocks"), Kind::Count},
                        {"bytes", Text::tr("Size"), Kind::Memory},
                        {"share", Text::tr("Share"), Kind::Share},
                        {"stack", keyTitle(GroupKey::Stack), Kind::Stack, Column::Audience::Programs}}}};
    for (const Sum& sum : sums) {
        const Text name = sum.count == 0               ? Text::tr("(allocated before the capture)")
                          : sum.name == StringId::None ? Text::tr("(not recorded)")
                                                       : Text::literal(m_data.text(sum.name));
        result.table.rows.push_back({name, m_data.text(m_data.ownFrame(sum.stack)),
                                     sum.count == 0 ? Cell() : Cell(sum.count), sum.bytes, shareOf(sum.bytes, all),
                                     m_data.frames(sum.stack)});
        result.stacks.push_back(sum.stack);
    }
    return result;
}

AliveBlocks blocksAlive(const Dataset& data, const MemoryUse& memory, Ns time, const ComponentMemory* component) {
    const std::int64_t device = component != nullptr ? component->device : noId;
    std::vector<const MemoryBlock*> alive;
    std::int64_t unlisted = component != nullptr ? component->allocated.at(time).value_or(0) : 0;
    for (const MemoryBlock& block : memory.blocks) {
        if (block.allocated > time || block.released <= time ||
            (device != noId && block.device != noId && block.device != device))
            continue;
        // The graph engine's blocks are named "cann::...".
        if (component == nullptr || !component->isAllocator() ||
            component->isFramework() != data.profile().strings->view(block.name).starts_with("cann::")) {
            alive.push_back(&block);
            unlisted -= block.bytes;
        }
    }
    return {std::move(alive), memory.blocks.empty() ? 0 : std::max<std::int64_t>(0, unlisted)};
}

BlockTable MemoryBlocks::neverReleased(TimeRange range) const {
    std::vector<const MemoryBlock*> kept;
    for (const MemoryBlock& block : m_memory.blocks)
        if (block.released == MemoryBlock::never && range.overlaps(block.allocated, block.allocated))
            kept.push_back(&block);
    return grouped(Text::tr("Blocks never released"), {std::move(kept)});
}

Table moduleMemoryTable(const MemoryUse& memory, TimeRange range, Ns time) {
    Table table{Text::tr("Memory reserved by CANN modules"),
                {{"module", Text::tr("Module"), Kind::Text, Column::Audience::All,
                  Text::tr("The part of CANN or of the framework that holds the memory.")},
                 {"device", Text::tr("Device"), Kind::Id},
                 {"peak_bytes", Text::tr("Peak"), Kind::Memory},
                 {"bytes", Text::tr("At that moment"), Kind::Memory}}};
    for (const ComponentMemory& module : memory.modules)
        if (const auto peak = module.reserved.peak(range.start, range.end))
            table.rows.push_back(
                {module.name, idCell(module.device), peak->value, optionalCell(module.reserved.at(time))});
    std::ranges::stable_sort(table.rows.stored(), std::greater(),
                             [](const std::vector<Cell>& row) { return std::get<std::int64_t>(row[2]); });
    return table;
}

} // namespace npulens
