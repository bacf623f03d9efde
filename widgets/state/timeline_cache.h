#pragma once

#include "core/derive/open_profile.h"
#include "core/model/timeline.h"

#include <QObject>
#include <QThreadPool>

#include <list>

namespace npulens {

/// The timelines of the ranks last looked at, within a budget of bytes. It reads them off the GUI thread, one at a
/// time.
class TimelineCache : public QObject {
    Q_OBJECT

public:
    using Timeline = std::shared_ptr<const RankTimeline>;

    TimelineCache() { m_pool.setMaxThreadCount(1); }
    ~TimelineCache() override;

    /// Null, or one that is still loading, has no timelines.
    void setProfile(const ProfilePtr& profile);
    /// Null until loaded() says that the rank with this index has come.
    Timeline find(std::uint32_t rank);
    /// Blocks until it is there.
    Timeline require(std::uint32_t rank);
    bool isLoading() const { return !m_pending.empty(); }

Q_SIGNALS:
    void loaded();

private:
    void keep(std::uint32_t rank, const Timeline& timeline);

    ProfilePtr m_profile;
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    std::set<std::uint32_t> m_pending;
    std::list<std::pair<std::uint32_t, Timeline>> m_kept; ///< The last used first.
    /// One that a page still shows is not read again, though it has left the budget.
    std::map<std::uint32_t, std::weak_ptr<const RankTimeline>> m_alive;
    QThreadPool m_pool;
};

} // namespace npulens
