#pragma once

#include "core/model/kernel_table.h"

namespace npulens {

/// A thread is normally identified by its own id. If another process has a thread with the same id, this combined id is
/// used instead.
inline std::int64_t threadInProcess(std::int64_t process, std::int64_t thread) {
    return (process & 0x7FFF'FFFF) << 32 | (thread & 0xFFFF'FFFF);
}

/// A moment on a host thread, or none. Readers turn flows and connection ids into these.
struct HostPoint {
    std::int64_t thread = 0;
    Ns time = -1;

    explicit operator bool() const { return time >= 0; }
    bool operator==(const HostPoint&) const = default;
};

struct HostSlice {
    Ns start = 0;
    Ns end = 0;
    std::int64_t thread = 0;
    StringId name = StringId::None;
};

/// The way from a framework operator to the launch of its task. Any of the four points may be missing.
struct LaunchPath {
    HostPoint operatorAt;
    HostPoint enqueueAt;
    HostPoint dequeueAt;
    HostPoint launchAt;
};

} // namespace npulens
