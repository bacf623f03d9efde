#include "core/base/parallel.h"

#include <QScopeGuard>

// oneTBB has functions with the name of this macro of Qt's.
#undef emit
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace npulens {
namespace {

/// Containers cap the number of threads, and oneTBB ends the program if it cannot start one. Under a cap, half of what
/// is left stays free.
int startableWorkers(int wanted) {
    std::mutex gate;
    std::unique_lock closed(gate);
    std::vector<std::thread> started;
    try {
        while (std::ssize(started) + 1 < wanted)
            started.emplace_back([&gate] { const std::scoped_lock passed(gate); });
    } catch (const std::system_error&) {
        wanted = 1 + static_cast<int>(started.size() / 2);
    }
    closed.unlock();
    std::ranges::for_each(started, &std::thread::join);
    return wanted;
}

#ifdef NPULENS_THREAD_SANITIZER
constexpr bool usesPlainThreads = true;
#else
constexpr bool usesPlainThreads = false;
#endif

std::atomic<int> chosenWorkers = 0;
thread_local bool isInParallelWork = false;

/// Linux keeps a priority for each thread. Helpers follow a caller that has lowered its own, as the window's loads do.
int threadNiceness() {
#ifdef Q_OS_LINUX
    return getpriority(PRIO_PROCESS, 0);
#else
    return 0;
#endif
}

void raiseNicenessTo([[maybe_unused]] int niceness) {
#ifdef Q_OS_LINUX
    if (threadNiceness() < niceness)
        setpriority(PRIO_PROCESS, 0, niceness);
#endif
}

/// Calls `run` once for each worker. Number 0 is the caller.
void runWorkers(std::size_t workers, const std::function<void(std::size_t)>& run) {
    const auto runOne = [&run, niceness = threadNiceness()](std::size_t worker) {
        const auto restore =
            qScopeGuard([before = std::exchange(isInParallelWork, true)] { isInParallelWork = before; });
        raiseNicenessTo(niceness);
        run(worker);
    };
    // ThreadSanitizer cannot see how the system's oneTBB hands work over, and would report each time as a race.
    if (usesPlainThreads) {
        std::vector<std::future<void>> helpers;
        for (std::size_t worker = 1; worker < workers; ++worker)
            helpers.push_back(std::async(std::launch::async, runOne, worker));
        runOne(0);
        std::ranges::for_each(helpers, &std::future<void>::get);
        return;
    }
    const auto runAll = [&] {
        // Otherwise a failure in an outer call would end this one early, and silently.
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::task_group group(context);
        for (std::size_t worker = 1; worker < workers; ++worker)
            group.run([&runOne, worker] { runOne(worker); });
        group.run_and_wait([&runOne] { runOne(0); });
    };
    if (isInParallelWork) {
        tbb::this_task_arena::isolate(runAll);
        return;
    }
    // An arena of its own keeps the outermost caller from the work of others, and lets it help with nested calls.
    thread_local std::optional<tbb::task_arena> arena;
    if (const int size = static_cast<int>(workerCount()); !arena || arena->max_concurrency() != size)
        arena.emplace(size);
    arena->execute(runAll);
}

} // namespace

std::size_t workerCount() {
    static std::once_flag defaulted;
    std::call_once(defaulted, [] {
        if (chosenWorkers == 0)
            setWorkerCount(0);
    });
    return chosenWorkers;
}

void setWorkerCount(int count) {
    static std::optional<tbb::global_control> limit;
    const int workers = startableWorkers(count > 0 ? count : tbb::info::default_concurrency());
    limit.emplace(tbb::global_control::max_allowed_parallelism, workers);
    chosenWorkers = workers;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                 const std::function<void(std::size_t)>& leave) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&](std::size_t worker) {
        const auto finish = qScopeGuard([&] {
            next = count;
            if (leave)
                leave(worker);
        });
        for (std::size_t item = next++; item < count; item = next++)
            work(item, worker);
    };
    if (const std::size_t workers = std::min(count, workerCount()); workers > 1)
        runWorkers(workers, drain);
    else
        drain(0);
}

// tbb::parallel_pipeline would keep the order, but never tells a thread that it has had its last item.
void parallelInOrder(std::size_t count, const std::function<std::function<void()>(std::size_t, std::size_t)>& prepare,
                     const std::function<void(std::size_t)>& leave) {
    std::mutex mutex;
    std::condition_variable changed;
    std::map<std::size_t, std::function<void()>> ready;
    std::size_t turn = 0;
    bool failed = false;
    parallelFor(
        count,
        [&](std::size_t item, std::size_t worker) {
            std::unique_lock lock(mutex);
            try {
                // Bounds what waits in memory.
                changed.wait(lock, [&] { return failed || item < turn + 2 * workerCount(); });
                lock.unlock();
                std::function<void()> finish = prepare(item, worker);
                lock.lock();
                ready.emplace(item, std::move(finish));
                while (!failed && ready.contains(turn)) {
                    finish = std::move(ready.extract(turn).mapped());
                    lock.unlock();
                    std::exchange(finish, nullptr)();
                    lock.lock();
                    ++turn;
                    changed.notify_all();
                }
            } catch (...) {
                if (!lock)
                    lock.lock();
                failed = true;
                changed.notify_all();
                throw;
            }
        },
        leave);
}

void runTogether(const std::vector<std::function<void()>>& jobs) {
    parallelFor(jobs.size(), [&jobs](std::size_t job, std::size_t) { jobs[job](); });
}

} // namespace npulens
