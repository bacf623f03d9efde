#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>

namespace npulens {

struct Cancelled : std::exception {};

/// Shared between long work and whoever watches it. Thread-safe.
class Progress {
public:
    void cancel() { m_cancelled = true; }
    void throwIfCancelled() const {
        if (m_cancelled)
            throw Cancelled();
    }

    void restart() { m_done = m_total = 0; }
    /// Adds to the amount of work, in any unit, such as bytes or rows.
    void expect(std::int64_t amount) { m_total += amount; }
    /// Throws Cancelled.
    void advance(std::int64_t amount) {
        m_done += amount;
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

} // namespace npulens
