#include "widgets/state/history.h"

namespace npulens {

History::History(Selection& selection, Jobs& jobs) : m_selection(selection), m_jobs(jobs) {
    // Queued, since a page may be about to start its next job.
    connect(&jobs, &Jobs::changed, this, &History::continueRestoring, Qt::QueuedConnection);
    connect(&jobs, &Jobs::stopped, this, [this](JobKind kind) {
        if (kind == JobKind::View)
            m_pending.clear();
    });
}

void History::go(Page page, const Filter& filter) {
    const Filter& before = m_selection.filter();
    const bool isSamePage = page == m_selection.page();
    if (isSamePage && filter == before)
        return;
    noteView();
    // Typing a search is one move, not one per letter.
    Filter retyped = before;
    retyped.text = filter.text;
    const bool isTyping = isSamePage && retyped == filter && !before.text.isEmpty();
    m_position += isTyping ? 0 : 1;
    m_views.resize(m_position);
    m_views.push_back({page, filter});
    m_selection.moveTo(page, filter);
}

void History::go(int offset) {
    if (!canGo(offset))
        return;
    noteView();
    m_position += offset;
    m_selection.moveTo(m_views[m_position].page, m_views[m_position].filter);
    restoreView();
}

void History::clear() {
    m_views = {{m_selection.page(), m_selection.filter()}};
    m_position = 0;
    m_pending.clear();
}

void History::noteView() {
    m_views[m_position].timeView = m_selection.timeView();
    // A page that has not caught up still shows another view's rows.
    if (m_takeSnapshot && !isRestoring() && !m_jobs.isUpdatingViews())
        m_views[m_position].steps = m_takeSnapshot();
    m_pending.clear();
}

void History::restoreView() {
    m_pending = m_views[m_position].steps;
    m_selection.setTimeView(m_views[m_position].timeView);
    continueRestoring();
}

void History::continueRestoring() {
    while (isRestoring() && !m_jobs.isUpdatingViews()) {
        const std::function<void()> step = std::move(m_pending.front());
        m_pending.pop_front();
        if (step)
            step();
    }
}

} // namespace npulens
