#include "core/sql/memory_budget.h"

#include "core/base/format.h"

#include <sqlite3.h>
#include <utility>

namespace npulens {
namespace {

thread_local MemoryBudget* budgetOfThread = nullptr;
sqlite3_mem_methods plainAllocator{};

/// With the C library's own bookkeeping, which matters since a sort allocates each row alone.
std::int64_t costOfBlock(void* block) {
    return block != nullptr ? plainAllocator.xSize(block) + std::int64_t{16} : 0;
}

void* reallocateInBudget(void* block, int bytes) {
    const auto allocate = [=] {
        return block != nullptr ? plainAllocator.xRealloc(block, bytes) : plainAllocator.xMalloc(bytes);
    };
    MemoryBudget* budget = budgetOfThread;
    if (budget == nullptr)
        return allocate();
    const std::int64_t before = costOfBlock(block);
    if (!budget->take(bytes - before))
        return nullptr;
    void* made = allocate();
    budget->giveBack(bytes - (made != nullptr ? costOfBlock(made) : before));
    return made;
}

bool installCountingAllocator() {
    if (sqlite3_config(SQLITE_CONFIG_GETMALLOC, &plainAllocator) != SQLITE_OK)
        return false;
    sqlite3_mem_methods counting = plainAllocator;
    counting.xMalloc = [](int bytes) { return reallocateInBudget(nullptr, bytes); };
    counting.xRealloc = reallocateInBudget;
    counting.xFree = [](void* block) {
        if (budgetOfThread != nullptr)
            budgetOfThread->giveBack(costOfBlock(block));
        plainAllocator.xFree(block);
    };
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &counting) == SQLITE_OK;
}

// SQLite takes an allocator only before its first use. SqlConnection refuses to work if this has had no effect.
[[maybe_unused]] const bool hasCountingAllocator = installCountingAllocator();

} // namespace

MemoryBudget::MemoryBudget(std::int64_t megabytes)
    : m_megabytes(megabytes), m_outer(std::exchange(budgetOfThread, this)) {}

MemoryBudget::~MemoryBudget() {
    budgetOfThread = m_outer;
}

bool MemoryBudget::take(std::int64_t bytes) {
    const bool fits = bytes <= 0 || m_used + bytes <= m_megabytes * 1'000'000;
    m_used += fits ? bytes : 0;
    m_hasRefused = m_hasRefused || !fits;
    return fits;
}

void MemoryBudget::require(std::size_t bytes) {
    if (!take(static_cast<std::int64_t>(bytes)))
        throw exhaustion();
}

Error MemoryBudget::exhaustion() const {
    return {"query-memory", QString(),
            Text::tr("The query was stopped at its memory limit of %1 MB.").arg(formatCount(m_megabytes)),
            Text::tr("Ask for fewer rows, columns, ranks or steps, or give npulens-cli sql a higher --memory-limit.")};
}

MemoryBudget::Pause::Pause() : m_paused(std::exchange(budgetOfThread, nullptr)) {}

MemoryBudget::Pause::~Pause() {
    budgetOfThread = m_paused;
}

} // namespace npulens
