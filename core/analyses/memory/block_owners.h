#pragma once

#include "core/derive/dataset.h"
#include "core/model/memory_snapshot.h"

namespace npulens {

/// The line of code that a snapshot's block is put down to.
struct BlockOwner {
    StringId frame = StringId::None;
    bool isOlder = false; ///< It has no stack, since it was allocated before the history.

    auto operator<=>(const BlockOwner&) const = default;
};

struct OwnedBlocks {
    BlockOwner owner;
    StackId stack = StackId::None; ///< Of the largest block.
    std::int64_t count = 0;
    std::int64_t bytes = 0; ///< Requested.
};

class BlockOwners {
public:
    enum class By : std::uint8_t { Line, Stack };

    BlockOwners(const Dataset& data, const PoolHistory& pool) : m_data(data), m_pool(pool) {}

    /// The user's innermost frame. Failing that, the innermost in Python, or else the autograd node or operator.
    StringId lineOf(StackId stack) const;
    /// The innermost frame in Python, if that is not the line itself.
    StringId calleeOf(StackId stack) const;
    BlockOwner of(const PoolBlock& block) const;
    Text label(BlockOwner owner) const;
    /// By falling size.
    std::vector<OwnedBlocks> group(std::span<const PoolBlock* const> blocks, By by) const;
    const Dataset& data() const { return m_data; }

private:
    StringId innermostInPython(StackId stack) const;

    const Dataset& m_data;
    const PoolHistory& m_pool;
    mutable QHash<quint32, StringId> m_lines; ///< By stack.
    mutable QHash<StringId, bool> m_isPython;
};

} // namespace npulens
