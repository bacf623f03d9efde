#include "core/base/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

namespace npulens {
namespace {

std::atomic<int> chosenWorkers = 0;
/// The helper threads of all calls, less the callers that only wait for them.
std::atomic<int> busyHelpers = 0;

bool takeIdleCore() {
    int busy = busyHelpers;
    return busy + 1 < static_cast<int>(workerCount()) && busyHelpers.compare_exchange_strong(busy, busy + 1);
}

} // namespace

std::size_t workerCount() {
    static const int cores = QThread::idealThreadCount();
    return chosenWorkers > 0 ? chosenWorkers.load() : cores;
}

void setWorkerCount(int count) {
    chosenWorkers = count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    const auto drain = [&](std::size_t worker, const std::function<void()>& beforeItem) {
        try {
            for (std::size_t item = next++; item < count; item = next++) {
                beforeItem();
                work(item, worker);
            }
        } catch (...) {
            next = count;
            const std::scoped_lock lock(mutex);
            if (!failure)
                failure = std::current_exception();
        }
    };

    std::vector<std::thread> helpers;
    bool mayHire = true;
    drain(0, [&] {
        while (mayHire && next < count && helpers.size() + 1 < std::min(count, workerCount()) && takeIdleCore()) {
            try {
                helpers.emplace_back([&drain, worker = helpers.size() + 1] {
                    drain(worker, [] {});
                    --busyHelpers;
                });
            } catch (const std::system_error&) {
                // Containers cap the number of threads.
                --busyHelpers;
                mayHire = false;
            }
        }
    });
    if (!helpers.empty()) {
        --busyHelpers;
        std::ranges::for_each(helpers, &std::thread::join);
        ++busyHelpers;
    }
    if (failure)
        std::rethrow_exception(failure);
}

void parallelInOrder(std::size_t count, const std::function<std::function<void()>(std::size_t, std::size_t)>& prepare) {
    std::mutex mutex;
    std::condition_variable changed;
    std::map<std::size_t, std::function<void()>> ready;
    std::size_t turn = 0;
    bool failed = false;
    parallelFor(count, [&](std::size_t item, std::size_t worker) {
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
    });
}

void runTogether(const std::vector<std::function<void()>>& jobs) {
    parallelFor(jobs.size(), [&jobs](std::size_t job, std::size_t) { jobs[job](); });
}

} // namespace npulens
