#pragma once

#include "core/model/diagnostic.h"
#include "core/model/stack_tree.h"

#include <atomic>
#include <exception>

namespace npulens {

struct Cancelled : std::exception {};

/// Shared between a load and whoever watches it. Thread-safe.
class LoadProgress {
public:
    void cancel() { m_cancelled = true; }
    void throwIfCancelled() const {
        if (m_cancelled)
            throw Cancelled();
    }
    void expect(std::int64_t bytes) { m_total += bytes; }
    /// Throws Cancelled.
    void advance(std::int64_t bytes) {
        m_done += bytes;
        throwIfCancelled();
    }
    /// From 0 to 1; negative while the amount of work is unknown.
    double fraction() const {
        return m_total > 0 ? std::min(1.0, static_cast<double>(m_done) / static_cast<double>(m_total)) : -1;
    }

private:
    std::atomic<bool> m_cancelled = false;
    std::atomic<std::int64_t> m_done = 0;
    std::atomic<std::int64_t> m_total = 0;
};

/// What every reader is given. `diagnostics` belongs to the calling thread.
struct ReadContext {
    StringPool& strings;
    StackTree& stacks;
    LoadProgress& progress;
    Diagnostics& diagnostics;
};

} // namespace npulens
