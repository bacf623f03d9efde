#include "widgets/state/selection.h"

namespace npulens {

void Selection::moveTo(Page page, Filter filter) {
    m_page = page;
    const Filter before = std::exchange(m_filter, std::move(filter));
    if (m_filter.time != before.time || m_filter.steps != before.steps)
        m_timeView.reset();
    if (m_filter != before)
        Q_EMIT changed();
    Q_EMIT moved();
}

void Selection::restart(Filter filter) {
    m_filter = std::move(filter);
    m_timeView.reset();
    m_clockShifts.clear();
    m_spotlight.reset();
}

void Selection::setTimeView(const std::optional<TimeRange>& view) {
    m_timeView = view;
    Q_EMIT timeViewChanged();
}

void Selection::setClockShifts(const std::map<std::int64_t, Ns>& shifts) {
    m_clockShifts = shifts;
    Q_EMIT changed();
}

void Selection::setCheck(const QString& id) {
    m_check = id;
    Q_EMIT checkChanged();
}

void Selection::setSpotlight(Spotlight spotlight) {
    m_spotlight = std::move(spotlight);
    Q_EMIT spotlightChanged();
}

} // namespace npulens
