#pragma once

#include "core/base/progress.h"
#include "core/model/memory_snapshot.h"

namespace npulens {

struct PoolEvent {
    enum class Action : std::uint8_t {
        Other, ///< It changes nothing.
        Allocate,
        Drop,     ///< The program lets go of a block,
        Complete, ///< and then no stream needs it any more.
        Free,     ///< Both at once.
        Reserve,
        Release,
        Map,
        Unmap,
    };

    std::int64_t address = 0;
    std::int64_t bytes = 0;
    std::int64_t stream = 0;
    StackId stack = StackId::None;
    Action action = Action::Other;
};

/// `pool` starts with the blocks and segments of the final state. This adds those of every earlier moment, by undoing
/// the events from the last to the first, so it makes no difference where the history begins. Returns how many events
/// contradict what follows them.
std::int64_t rewindPool(PoolHistory& pool, std::span<const PoolEvent> events, AllocatorMaker maker,
                        const Progress& progress);

} // namespace npulens
