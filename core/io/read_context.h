#pragma once

#include "core/base/diagnostic.h"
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
    void restart() { m_done = m_total = 0; }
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

/// Adds a diagnostic unless `count` is 0.
inline void reportBrokenLinks(std::int64_t count, const QString& file, Diagnostics& diagnostics) {
    if (count > 0)
        diagnostics.push_back({"broken-links", Diagnostic::Level::Warning, file,
                               Text::tr("Ids and flows that lead nowhere, or in a circle: %1. Times hold, but some "
                                        "names or stacks may be missing.")
                                   .arg(count),
                               Text::tr("Copy it from the server again, or export the capture again."), 0, -1, count});
}

} // namespace npulens
