#include "core/analyses/memory/block_owners.h"

#include "core/base/format.h"

#include <algorithm>

namespace npulens {

StringId BlockOwners::innermostInPython(StackId stack) const {
    const StackTree& stacks = *m_data.profile().stacks;
    for (; stack != StackId::None; stack = stacks.caller(stack)) {
        const StringId frame = stacks.frame(stack);
        if (!m_isPython.contains(frame))
            m_isPython.insert(frame, !m_data.frame(frame).file.isEmpty());
        if (m_isPython.value(frame))
            return frame;
    }
    return StringId::None;
}

StringId BlockOwners::lineOf(StackId stack) const {
    if (const StringId own = m_data.ownFrame(stack); own != StringId::None || stack == StackId::None)
        return own;
    StringId& line = m_lines[static_cast<quint32>(stack)];
    if (line == StringId::None)
        line = innermostInPython(stack);
    if (line != StringId::None)
        return line;
    const std::vector<StringId> frames = m_data.profile().stacks->frames(stack);
    for (const char* telling : {"autograd::generated::", "at::_ops::", "at::native::", "at_npu::native::"})
        for (const StringId frame : frames)
            if (m_data.profile().strings->view(frame).find(telling) != std::string_view::npos)
                return line = frame;
    return line = frames.front();
}

StringId BlockOwners::calleeOf(StackId stack) const {
    const StringId innermost = innermostInPython(stack);
    return innermost != lineOf(stack) ? innermost : StringId::None;
}

BlockOwner BlockOwners::of(const PoolBlock& block) const {
    return {lineOf(block.stack), block.stack == StackId::None && block.life.from == 0 && m_pool.recordsBlocks};
}

Text BlockOwners::label(BlockOwner owner) const {
    constexpr qsizetype longest = 70;
    if (owner.frame != StringId::None)
        return Text::literal(elided(m_data.frame(owner.frame).brief(), longest));
    return owner.isOlder ? Text::tr("(allocated before the history)") : Text::tr("(no stack)");
}

std::vector<OwnedBlocks> BlockOwners::group(std::span<const PoolBlock* const> blocks, By by) const {
    std::vector<const PoolBlock*> bySize(blocks.begin(), blocks.end());
    std::ranges::stable_sort(bySize, std::greater(), &PoolBlock::requested);
    std::vector<OwnedBlocks> groups;
    std::map<std::pair<BlockOwner, StackId>, std::size_t> numbers;
    for (const PoolBlock* block : bySize) {
        const BlockOwner owner = of(*block);
        const auto [number, isNew] =
            numbers.try_emplace({owner, by == By::Stack ? block->stack : StackId::None}, groups.size());
        OwnedBlocks& group = isNew ? groups.emplace_back(OwnedBlocks{owner, block->stack}) : groups[number->second];
        ++group.count;
        group.bytes += block->requested;
    }
    std::ranges::stable_sort(groups, std::greater(), &OwnedBlocks::bytes);
    return groups;
}

} // namespace npulens
