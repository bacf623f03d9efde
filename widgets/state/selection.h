#pragma once

#include "core/model/occurrences.h"
#include "core/model/timeline.h"
#include "core/query/filter.h"

#include <QObject>

namespace npulens {

/// What fills the window. Those named have a class of their own, and the other analyses of the catalog follow them.
enum class Page { Overview, Advice, Operators, Flame, Timeline, Memory, Cluster, Compare, Runs, Rules };

/// Something to highlight in the timeline.
struct Spotlight {
    Text title;
    std::set<std::int64_t> ranks; ///< Where it occurs.
    /// On the rank with that index, in rows of the whole profile. It runs in a job.
    std::function<Occurrences(std::uint32_t rank, const RankTimeline& timeline)> on;
    /// Whether it is about the ranks together. Otherwise one of them will do.
    bool needsAllRanks = false;
};

/// What the user is looking at: the page, the filter, and the place in time.
class Selection : public QObject {
    Q_OBJECT

public:
    Page page() const { return m_page; }
    const Filter& filter() const { return m_filter; }
    void moveTo(Page page, Filter filter);
    /// Forgets what belonged to another profile, and signals nothing.
    void restart(Filter filter);

    /// What the timeline and the memory chart have in view. Empty until the user moves it.
    const std::optional<TimeRange>& timeView() const { return m_timeView; }
    void setTimeView(const std::optional<TimeRange>& view);
    /// By rank: what is added to its times to align it with the others.
    const std::map<std::int64_t, Ns>& clockShifts() const { return m_clockShifts; }
    void setClockShifts(const std::map<std::int64_t, Ns>& shifts);
    /// The id of the check that the Rules page shows.
    const QString& check() const { return m_check; }
    void setCheck(const QString& id);
    void setSpotlight(Spotlight spotlight);
    std::optional<Spotlight> takeSpotlight() { return std::exchange(m_spotlight, std::nullopt); }

Q_SIGNALS:
    /// The filter or the clocks.
    void changed();
    void moved();
    void timeViewChanged();
    void spotlightChanged();
    void checkChanged();

private:
    Page m_page = Page::Overview;
    Filter m_filter;
    std::optional<TimeRange> m_timeView;
    std::map<std::int64_t, Ns> m_clockShifts;
    std::optional<Spotlight> m_spotlight;
    QString m_check;
};

} // namespace npulens
