#pragma once

#include "core/model/levels.h"

#include <map>
#include <memory>

namespace npulens {

/// Levels are in bytes, and a level that was not recorded is empty. For example, the whole process has only `reserved`.
struct ComponentMemory {
    QString name; ///< PTA is PyTorch's allocator, GE the graph engine's, PTA+GE their sum, and APP the process.
    std::int64_t device = noId;
    Levels allocated;
    Levels reserved;
    Levels active;

    /// In MindSpore's captures, the name "MindSpore" takes the place of "PTA".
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

    /// The component PTA+GE, or else PTA. With several devices, the component with the highest peak. Null if there is
    /// neither.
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
