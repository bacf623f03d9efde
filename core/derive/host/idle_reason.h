#pragma once

#include "core/base/text.h"
#include "core/model/event_tables.h"

namespace npulens {

/// How far the next kernel had come while the device was idle.
enum class IdleCause : std::uint8_t { Host, Queue, Device, Copy, Unknown };
inline constexpr std::size_t idleCauseCount = 5;

enum class IdleDetail : std::uint8_t {
    Collection,
    DataLoader,
    Compilation,
    Allocation,
    Synchronisation, ///< The host's time after a synchronisation.
    SyncCall,        ///< Time within a synchronising call, although the device is done.
    Operator,
    Python,
    Backlog,
    Dequeue,
    LaunchCall,
    EventWait,
    StartUp,
    Held,
    TaskSwitch,
    Copy,
    NoLaunch,     ///< The operator is known, but not what became of its kernel.
    Unlinked,     ///< Nothing ties the next kernel to the host.
    BetweenSteps, ///< Unlinked, and between two steps.
    Edge,
    StepTable, ///< Idle time that only the step table shows.
};

struct IdleReason {
    IdleCause cause = IdleCause::Unknown;
    IdleDetail detail = IdleDetail::Unlinked;
    CopyDirection direction = CopyDirection::Unknown;
    /// The phase and layer of the next kernel. They are set only if the detail is Unlinked.
    Phase phase = Phase::Unknown;
    std::int16_t layer = noId;

    auto operator<=>(const IdleReason&) const = default;
};

/// Where a gap lies. An edge is before the capture's first kernel or after its last.
enum class IdlePlace : std::uint8_t { InStep, BetweenSteps, Edge };
inline constexpr std::size_t idlePlaceCount = 3;

// Keys are as in JSON and CSV.
QString idleCauseKey(IdleCause cause);
Text idleCauseTitle(IdleCause cause);
/// 0xRRGGBB
std::uint32_t idleCauseColour(IdleCause cause);
QString idleDetailKey(const IdleReason& reason);
Text idleDetailTitle(const IdleReason& reason);
QString idlePlaceKey(IdlePlace place);
Text idlePlaceTitle(IdlePlace place);

} // namespace npulens
