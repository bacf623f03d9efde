#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace npulens {

/// How many workers parallelFor() may use at once.
std::size_t workerCount();

/// By default, as many as there are cores. Not while anything runs in parallel.
void setWorkerCount(int count);

/// Calls `work(item, worker)` for each item below `count`, on the caller's thread and on cores that are or become
/// idle, so calls can nest. `worker` is below workerCount() and belongs to one thread, for state that is costly to set
/// up; the caller's is 0. That thread ends with `leave(worker)`, also after a failure. The first exception stops the
/// rest and is rethrown as it is. A waiting caller takes on only work that stems from its own call, so it may hold a
/// lock, as under std::call_once.
void parallelFor(std::size_t count, const std::function<void(std::size_t item, std::size_t worker)>& work,
                 const std::function<void(std::size_t worker)>& leave = {});

/// Like parallelFor(), but what `prepare` returns is then called, for one item at a time and in their order.
void parallelInOrder(std::size_t count,
                     const std::function<std::function<void()>(std::size_t item, std::size_t worker)>& prepare,
                     const std::function<void(std::size_t worker)>& leave = {});

/// Runs jobs that share nothing but what they only read. Without an idle core they run in order.
void runTogether(const std::vector<std::function<void()>>& jobs);

} // namespace npulens
