#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace npulens {

/// How many workers parallelFor() may use at once.
std::size_t workerCount();

/// The default is the number of cores. Do not call this while anything runs in parallel.
void setWorkerCount(int count);

/// Calls `work(item, worker)` for each item below `count`, on the caller's thread and on cores that are or become idle,
/// so calls can nest. `worker` is below workerCount() and belongs to one thread, so it can index state that is costly
/// to set up; the caller is worker 0. Each thread ends by calling `leave(worker)`, also after a failure. The first
/// exception stops the remaining items and is rethrown unchanged. While the caller waits, it helps only with work that
/// stems from its own call, so it may safely hold a lock, as under std::call_once.
void parallelFor(std::size_t count, const std::function<void(std::size_t item, std::size_t worker)>& work,
                 const std::function<void(std::size_t worker)>& leave = {});

/// Like parallelFor(), but `prepare` returns a function. Those functions are called one at a time, in item order.
void parallelInOrder(std::size_t count,
                     const std::function<std::function<void()>(std::size_t item, std::size_t worker)>& prepare,
                     const std::function<void(std::size_t worker)>& leave = {});

/// Runs jobs side by side. They may share only data that they do not change. Without an idle core they run in order.
void runTogether(const std::vector<std::function<void()>>& jobs);

} // namespace npulens
