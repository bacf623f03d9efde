#pragma once

#include "widgets/state/session.h"

#include <QTimer>
#include <QToolBar>

class QLineEdit;

namespace npulens {

class IdBox;
class RunBox;

/// The run, ranks, steps and search that all pages share.
class FilterBar : public QToolBar {
public:
    explicit FilterBar(Session& session);

    void focusSearch();

private:
    using Ids = std::set<std::int64_t>;

    IdBox* addIdBox(const char* name, Ids Filter::*member);
    void search();
    void refresh();

    Session& m_session;
    RunBox* m_runs;
    QAction* m_runsAction;
    IdBox* m_ranks;
    IdBox* m_steps;
    QAction* m_range;
    QLineEdit* m_search;
    QTimer m_typingPause;
};

} // namespace npulens
