#pragma once

#include <cstddef>
#include <functional>

namespace npulens {

/// How many workers parallelFor() may use at once.
std::size_t workerCount();

/// By default, as many as there are cores.
void setWorkerCount(int count);

/// Calls `work(item, worker)` for each item below `count`, on the idle threads of the global pool and on the caller's,
/// so calls can nest. `worker` is below workerCount() and belongs to one thread, for state that is costly to set up.
/// The first exception stops the rest and is rethrown as it is, which QtConcurrent does not do.
void parallelFor(std::size_t count, const std::function<void(std::size_t item, std::size_t worker)>& work);

} // namespace npulens
