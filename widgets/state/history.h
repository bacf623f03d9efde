#pragma once

#include "widgets/state/job.h"
#include "widgets/state/selection.h"

#include <deque>

namespace npulens {

/// Where the user has been, for Back and Forward.
class History : public QObject {
public:
    /// What brings back the tabs, choices and rows of a view. Each step waits for the jobs that the one before started.
    using Steps = std::deque<std::function<void()>>;

    History(Selection& selection, Jobs& jobs);

    void go(Page page, const Filter& filter);
    bool canGo(int offset) const { return m_position + offset >= 0 && m_position + offset < std::ssize(m_views); }
    /// Back for -1, forward for 1.
    void go(int offset);
    /// Leaves only the present view.
    void clear();

    /// `take` notes what is selected in a view that is being left.
    void setSnapshots(std::function<Steps()> take) { m_takeSnapshot = std::move(take); }
    void noteView();
    void restoreView();
    bool isRestoring() const { return !m_pending.empty(); }

private:
    struct View {
        Page page = Page::Overview;
        Filter filter;
        std::optional<TimeRange> timeView;
        Steps steps;
    };

    void continueRestoring();

    Selection& m_selection;
    Jobs& m_jobs;
    std::vector<View> m_views{1};
    int m_position = 0;
    std::function<Steps()> m_takeSnapshot;
    Steps m_pending;
};

} // namespace npulens
