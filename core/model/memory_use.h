#pragma once

#include "core/model/levels.h"

#include <map>
#include <memory>

namespace npulens {

/// In bytes. What is not recorded is empty: samples of the whole process have only what it reserved.
struct ComponentMemory {
    QString name; ///< PTA is PyTorch's allocator, GE the graph engine's, PTA+GE their sum, and APP the process.
    std::int64_t device = noId;
    Levels allocated;
    Levels reserved;
    Levels active;

    /// MindSpore's allocator has the place of PTA, alone and in the sum.
    bool isFramework() const { return name == "PTA" || name == "MindSpore"; }
    bool isSum() const { return name == "PTA+GE" || name == "MindSpore+GE"; }
    bool isAllocator() const { return isFramework() || name == "GE"; }
};

struct MemoryBlock {
    static constexpr Ns before = -1;
    static constexpr Ns never = std::numeric_limits<Ns>::max();

    Ns allocated = before;
    Ns released = never;
    std::int64_t bytes = 0;
    StringId name = StringId::None;
    std::int32_t device = noId;
};

struct MemorySnapshot;

struct MemoryUse {
    std::vector<ComponentMemory> components; ///< By device and name.
    std::vector<MemoryBlock> blocks;
    std::vector<ComponentMemory> modules;           ///< Of CANN, such as HCCL.
    std::shared_ptr<const MemorySnapshot> snapshot; ///< If set, the rest is empty.

    /// The sum, else the framework's; of several devices, the one that peaks highest. Null if there is neither.
    const ComponentMemory* total() const {
        const ComponentMemory* best = nullptr;
        const auto weight = [](const ComponentMemory& each) {
            return std::pair(each.isSum(), each.allocated.peak()->value);
        };
        for (const ComponentMemory& each : components)
            if ((each.isFramework() || each.isSum()) && !each.allocated.isEmpty() &&
                (best == nullptr || weight(each) > weight(*best)))
                best = &each;
        return best;
    }
};

} // namespace npulens
