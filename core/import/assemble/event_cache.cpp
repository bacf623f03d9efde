#include "core/import/assemble/event_cache.h"

#include "core/import/assemble/timeline_loader.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace npulens {

EventCache::EventCache(ProfilePtr profile, std::size_t budget, Read read)
    : m_profile(std::move(profile)), m_budget(budget), m_read(std::move(read)) {}

EventCache::Events EventCache::find(std::uint32_t rank) {
    const std::scoped_lock lock(m_mutex);
    return use(rank);
}

EventCache::Events EventCache::load(std::uint32_t rank, Progress& progress) {
    std::size_t fileBytes = 0;
    for (const QString& file : m_profile->ranks[rank].eventFiles)
        fileBytes += static_cast<std::size_t>(QFileInfo(file).size());
    for (std::unique_lock lock(m_mutex);;) {
        progress.throwIfCancelled();
        if (Events known = use(rank))
            return known;
        if (mayRead(rank, fileBytes)) {
            m_reading[rank] = fileBytes;
            break;
        }
        // Cancelling wakes nobody.
        m_readingEnded.wait_for(lock, std::chrono::milliseconds(20));
    }
    const auto endReading = qScopeGuard([this, rank] {
        const std::scoped_lock lock(m_mutex);
        m_reading.erase(rank);
        m_readingEnded.notify_all();
    });
    Events events = std::make_shared<const RankTimeline>(
        m_read ? m_read(*m_profile, rank, progress) : loadTimeline(*m_profile, m_profile->ranks[rank], progress));
    const std::scoped_lock lock(m_mutex);
    keep(rank, events);
    return events;
}

EventCache::Events EventCache::use(std::uint32_t rank) {
    Events known = m_alive[rank].lock();
    if (known)
        keep(rank, known);
    return known;
}

void EventCache::keep(std::uint32_t rank, const Events& events) {
    m_alive[rank] = events;
    m_kept.remove_if([rank](const auto& entry) { return entry.first == rank; });
    m_kept.emplace_front(rank, events);
    std::size_t bytes = 0;
    m_kept.remove_if([&](const auto& entry) {
        bytes += entry.second->bytes();
        return bytes > m_budget && entry.first != rank;
    });
}

bool EventCache::mayRead(std::uint32_t rank, std::size_t fileBytes) const {
    for (const auto& other : m_reading)
        fileBytes += other.second;
    return m_reading.empty() || (!m_reading.contains(rank) && fileBytes <= m_budget);
}

} // namespace npulens
