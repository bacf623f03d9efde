#pragma once

#include "core/base/diagnostic.h"

namespace npulens {

/// The memory that one query may take. While it lives, all that SQLite allocates on this thread counts, and fails past
/// the limit. SQLite's own limits hold for the whole process, and would also fail a load on another thread.
class MemoryBudget {
public:
    explicit MemoryBudget(std::int64_t megabytes);
    ~MemoryBudget();
    Q_DISABLE_COPY_MOVE(MemoryBudget)

    /// False, and nothing is taken, if that would pass the limit.
    bool take(std::int64_t bytes);
    /// Throws exhaustion() instead.
    void require(std::size_t bytes);
    void giveBack(std::int64_t bytes) { m_used -= bytes; }
    std::int64_t used() const { return m_used; }
    bool hasRefused() const { return m_hasRefused; }
    Error exhaustion() const;

    /// While it lives, SQLite's memory on this thread is none of the query's, as when an analysis reads a database.
    class Pause {
    public:
        Pause();
        ~Pause();
        Q_DISABLE_COPY_MOVE(Pause)

    private:
        MemoryBudget* m_paused;
    };

private:
    std::int64_t m_megabytes;
    std::int64_t m_used = 0;
    bool m_hasRefused = false;
    MemoryBudget* m_outer;
};

} // namespace npulens
