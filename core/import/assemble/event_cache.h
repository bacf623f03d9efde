#pragma once

#include "core/base/progress.h"
#include "core/model/profile.h"
#include "core/model/timeline.h"

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>

namespace npulens {

/// The raw events of the ranks last used, within a budget of bytes. Ranks go by their index. Thread-safe.
class EventCache {
public:
    using Events = std::shared_ptr<const RankTimeline>;

    using Read = std::function<RankTimeline(const Profile&, std::uint32_t rank, Progress&)>;

    static constexpr std::size_t defaultBudget = std::size_t{256} << 20;

    /// The profile must be complete. The budget also bounds the total size of the files that are read at once, but one
    /// rank is always read and kept, however large. Without `read`, the events hold only what was recorded.
    explicit EventCache(ProfilePtr profile, std::size_t budget = defaultBudget, Read read = {});

    /// Null unless the rank's events are in memory. This never waits for a load.
    Events find(std::uint32_t rank);
    /// Reads the rank's events unless they are in memory. If another thread is reading them, waits for it. Throws
    /// Cancelled.
    Events load(std::uint32_t rank, Progress& progress);

private:
    /// These three functions must be called with the lock held.
    Events use(std::uint32_t rank);
    void keep(std::uint32_t rank, const Events& events);
    bool mayRead(std::uint32_t rank, std::size_t fileBytes) const;

    ProfilePtr m_profile;
    std::size_t m_budget;
    Read m_read;
    std::mutex m_mutex;
    std::condition_variable m_readingEnded;
    std::map<std::uint32_t, std::size_t> m_reading;     ///< The size of each rank's files.
    std::list<std::pair<std::uint32_t, Events>> m_kept; ///< The last used first.
    /// Events that were evicted but that somebody still holds, so that they need not be read again.
    std::map<std::uint32_t, std::weak_ptr<const RankTimeline>> m_alive;
};

} // namespace npulens
