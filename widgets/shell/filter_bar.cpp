#include "widgets/shell/filter_bar.h"

#include "core/text/format.h"
#include "widgets/state/ui_language.h"

#include <QComboBox>
#include <QLineEdit>

namespace npulens {
namespace {

void fill(QComboBox* box, const std::set<std::int64_t>& all, const std::set<std::int64_t>& chosen,
          const Text& everything, const Text& one) {
    box->clear();
    box->addItem(shown(everything));
    for (const std::int64_t id : all)
        box->addItem(shown(one.arg(id)), qint64{id});
    if (chosen.size() == 1)
        box->setCurrentIndex(box->findData(qint64{*chosen.begin()}));
    if (!chosen.empty() && box->currentIndex() <= 0)
        box->setEditText(formatRanges(chosen));
    box->setEnabled(!all.empty());
}

} // namespace

FilterBar::FilterBar(Session& session)
    : m_session(session), m_runs(new QComboBox), m_runsAction(addWidget(m_runs)),
      m_ranks(addIdBox("ranks", &Filter::ranks)), m_steps(addIdBox("steps", &Filter::steps)), m_search(new QLineEdit) {
    setMovable(false);
    setStyleSheet("QToolBar { spacing: 6px; padding: 3px; }");
    m_runs->setObjectName("runs");
    m_runs->setMaximumWidth(300);
    m_runs->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_runs, &QComboBox::activated, this, [this](int index) {
        LoadOptions options = m_session.options();
        options.run = QString::number(index + 1);
        options.ranks.clear();
        m_session.reopen(options);
    });

    m_search->setObjectName("search");
    m_search->setClearButtonEnabled(true);
    addWidget(m_search);
    m_typingPause.setSingleShot(true);
    m_typingPause.setInterval(200);
    connect(m_search, &QLineEdit::textEdited, &m_typingPause, qOverload<>(&QTimer::start));
    connect(m_search, &QLineEdit::returnPressed, this, &FilterBar::search);
    connect(&m_typingPause, &QTimer::timeout, this, &FilterBar::search);
    connect(&session, &Session::changed, this, &FilterBar::refresh);
    connect(&session, &Session::loadStateChanged, this, &FilterBar::refresh);
    keepTranslated(this, [this] { refresh(); });
}

void FilterBar::focusSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

QComboBox* FilterBar::addIdBox(const char* name, Ids Filter::*member) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->setMinimumContentsLength(12);
    addWidget(box);
    const auto choose = [this, member](const Ids& ids) {
        Filter filter = m_session.filter();
        filter.*member = ids;
        m_session.go(m_session.page(), filter);
    };
    connect(box, &QComboBox::activated, this,
            [box, choose](int index) { choose(index <= 0 ? Ids() : Ids{box->itemData(index).toLongLong()}); });
    connect(box->lineEdit(), &QLineEdit::editingFinished, this, [this, box, choose] {
        if (const auto ids = box->currentText().trimmed().isEmpty() ? Ids() : parseRanges(box->currentText()))
            choose(*ids);
        if (box->findText(box->currentText()) < 0)
            refresh();
    });
    return box;
}

void FilterBar::search() {
    m_typingPause.stop();
    Filter filter = m_session.filter();
    if (std::exchange(filter.text, m_search->text()) != m_search->text())
        m_session.go(Page::Operators, filter);
}

void FilterBar::refresh() {
    const auto data = m_session.data();
    const Profile none;
    const Profile& profile = data ? data->profile() : none;
    const Filter& filter = m_session.filter();
    m_runs->clear();
    for (const RunSummary& run : profile.runs)
        m_runs->addItem(run.name);
    m_runs->setCurrentIndex(static_cast<int>(profile.run));
    m_runsAction->setVisible(profile.runs.size() > 1);
    const Ids steps = profile.steps();
    fill(m_ranks, profile.rankIds(), filter.ranks, Text::tr("All ranks"), Text::tr("Rank %1"));
    fill(m_steps, steps, filter.steps,
         steps.empty() && profile.complete ? Text::tr("Whole capture") : Text::tr("All steps"), Text::tr("Step %1"));
    for (QComboBox* box : {m_ranks, m_steps})
        box->setToolTip(shown(Text::tr("Choose one, or type several, such as 0,2-5")));
    m_search->setEnabled(data != nullptr);
    m_search->setPlaceholderText(shown(Text::tr("Search operators, dtypes, shapes and stacks")));
    if (!m_typingPause.isActive() && m_search->text() != filter.text)
        m_search->setText(filter.text);
}

} // namespace npulens
