#include "widgets/shell/filter_bar.h"

#include "core/base/format.h"
#include "widgets/common/id_box.h"
#include "widgets/common/run_box.h"
#include "widgets/shell/page_list.h"
#include "widgets/state/ui_language.h"

#include <QLineEdit>

namespace npulens {

FilterBar::FilterBar(Session& session)
    : m_session(session), m_runs(new RunBox("runs", Text::tr("Run"), session.notebook(),
                                            [&session](const QString& run) {
                                                LoadOptions options = session.opened().options();
                                                options.run = run;
                                                session.opened().reopen(options);
                                            })),
      m_runsAction(addWidget(m_runs)), m_ranks(addIdBox("ranks", &Filter::ranks)),
      m_steps(addIdBox("steps", &Filter::steps)),
      m_range(addAction(QString(), this, [this] { m_session.setTimeFilter(std::nullopt); })), m_search(new QLineEdit) {
    m_range->setObjectName("clearRange");
    widgetForAction(m_range)->setFocusPolicy(Qt::TabFocus);
    setMovable(false);
    setStyleSheet("QToolBar { spacing: 6px; padding: 3px; }");

    named(m_search, "search", Text::tr("Search"));
    m_search->setClearButtonEnabled(true);
    // A folder that is dropped here is meant for the window.
    m_search->setAcceptDrops(false);
    addWidget(m_search);
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(200);
    connect(m_search, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::search);
    connect(&m_typingPause, &QTimer::timeout, this, &FilterBar::search);
    connect(&session, &Session::changed, this, &FilterBar::refresh);
    connect(&session.opened(), &OpenProfile::loadStateChanged, this, &FilterBar::refresh);
    keepTranslated(this, [this] { refresh(); });
}

void FilterBar::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

IdBox* FilterBar::addIdBox(const char* name, Ids Filter::*member) {
    auto* box = new IdBox(name, [this, member](const Ids& ids) {
        Filter filter = m_session.filter();
        filter.*member = ids;
        m_session.go(m_session.page(), filter);
    });
    addWidget(box);
    return box;
}

void FilterBar::search() {
    m_typingPause.stop();
    Filter filter = m_session.filter();
    const Analysis* inView = pageList()[static_cast<std::size_t>(m_session.page())].analysis;
    const bool appliesHere = inView != nullptr && inView->scope == Analysis::Scope::Kernels;
    if (std::exchange(filter.text, m_search->text()) != m_search->text())
        m_session.go(appliesHere ? m_session.page() : Page::Operators, filter);
}

void FilterBar::refresh() {
    const auto data = m_session.data();
    const Profile none;
    const Profile& profile = data ? data->profile() : none;
    const Filter& filter = m_session.filter();
    m_runs->setRuns(profile);
    m_runsAction->setVisible(profile.runs.size() > 1);
    const Ids steps = profile.steps();
    m_ranks->setIds(profile.rankIds(), filter.ranks, Text::tr("All ranks"), Text::tr("Rank %1"));
    m_steps->setIds(steps, filter.steps,
                    filter.time                         ? Text::tr("Chosen range")
                    : steps.empty() && profile.complete ? Text::tr("Whole capture")
                                                        : Text::tr("All steps"),
                    Text::tr("Step %1"));
    m_range->setVisible(filter.time.has_value());
    if (filter.time && data) {
        m_range->setText(shown(Text::tr("Only a range of %1").arg(formatDuration(filter.time->range.length()))) +
                         "  ✕");
        m_range->setToolTip(m_session.isPending() ? QString()
                                                  : plainTooltip(shown(profile.diagnostics.back().message())));
    }
    m_search->setEnabled(data != nullptr);
    m_search->setPlaceholderText(shown(Text::tr("Search operators, dtypes, shapes and stacks, or write duration>1ms")));
    if (!m_typingPause.isActive() && m_search->text() != filter.text)
        m_search->setText(filter.text);
}

} // namespace npulens
