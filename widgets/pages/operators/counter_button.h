#pragma once

#include "core/query/counter_column.h"
#include "widgets/state/session.h"

#include <QToolButton>

namespace npulens {

/// Chooses the counters that are columns of a grouped table, and how each is aggregated. It remembers them.
class CounterButton : public QToolButton {
public:
    CounterButton(Session& session, std::function<void()> changed);

    const std::vector<CounterColumn>& columns() const { return m_columns; }

private:
    void fillMenu();
    void offerChanges(const CounterColumn& column);
    /// Either may be none.
    void replace(const std::optional<CounterColumn>& old, const std::optional<CounterColumn>& with);

    Session& m_session;
    std::function<void()> m_changed;
    std::vector<CounterColumn> m_columns;
};

} // namespace npulens
