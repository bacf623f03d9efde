#pragma once

#include "core/import/assemble/launch_join.h"

namespace npulens {

/// Numbers a rank's threads, and follows launches through its task queue. Thread-safe.
class LaunchRoutes {
public:
    LaunchRoutes(const LaunchEvents& events, const LaunchJoin& join);

    const std::vector<std::int64_t>& threads() const { return m_threads; }
    const QList<QueueItem>& queue() const { return m_queue; }
    ThreadNumber numberOf(std::int64_t thread) const;
    LaunchRoute routeOf(const Launch& launch, HostPoint launchAt) const;

private:
    std::uint32_t onlyItemOf(const HostOperator& op) const;

    const LaunchJoin& m_join;
    std::vector<std::int64_t> m_threads;
    QList<QueueItem> m_queue;
    std::vector<std::uint32_t> m_byEnqueue;
};

} // namespace npulens
