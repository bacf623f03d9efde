#include "core/util/parallel.h"

#include <QSemaphore>
#include <QThreadPool>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace npulens {

std::size_t workerCount() {
    return std::max(1, QThreadPool::globalInstance()->maxThreadCount());
}

void setWorkerCount(int count) {
    QThreadPool::globalInstance()->setMaxThreadCount(count);
}

void parallelFor(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    const auto drain = [&](std::size_t worker) {
        try {
            for (std::size_t item = next++; item < count; item = next++)
                work(item, worker);
        } catch (...) {
            next = count;
            const std::scoped_lock lock(mutex);
            if (!failure)
                failure = std::current_exception();
        }
    };

    // Shared, because a helper may still be inside release() when the caller wakes and returns.
    const auto finished = std::make_shared<QSemaphore>();
    int helpers = 0;
    for (std::size_t worker = 1; worker < std::min(count, workerCount()); ++worker)
        helpers += static_cast<int>(QThreadPool::globalInstance()->tryStart([&drain, finished, worker] {
            drain(worker);
            finished->release();
        }));
    drain(0);
    finished->acquire(helpers);
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace npulens
