#include "widgets/pages/query/query_page.h"

#include "core/base/format.h"
#include "widgets/common/controls.h"
#include "widgets/common/layouts.h"
#include "widgets/pages/query/answer_view.h"
#include "widgets/pages/query/query_editor.h"
#include "widgets/pages/query/query_library.h"

#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>

namespace npulens {
namespace {

Text whereRowsLead(const Table& rows) {
    constexpr std::size_t rowsToJudgeBy = 30;
    const std::size_t tried = rows.leadOf ? std::min(rows.rows.size(), rowsToJudgeBy) : 0;
    std::size_t leading = 0;
    for (std::size_t row = 0; row < tried; ++row)
        leading += rows.leadOf(row) ? 1 : 0;
    return leading == 0 ? Text()
           : leading == tried
               ? Text::tr("Click a row to show it in the timeline.")
               : Text::tr("Click a row to show it in the timeline, if its columns match only one place.");
}

Text describeAnswer(const QueryOutcome& outcome) {
    const Result& answer = *outcome.answer;
    const Table& rows = rowsOfAnswer(answer);
    std::vector<Text> lines{Text::sentences({Text::tr("Rows: %1, in %2.")
                                                 .arg(formatCount(static_cast<std::int64_t>(rows.rows.size())))
                                                 .arg(formatDuration(outcome.time)),
                                             whereRowsLead(rows), answer.warning})};
    // The window lists the profile's own notices, which come first.
    for (const Diagnostic& own : std::span(answer.diagnostics).subspan(answer.data->profile().diagnostics.size()))
        lines.push_back(own.message());
    return Text::lines(lines);
}

/// On one line where that cannot change it, and never so that it looks like an option.
QString queryAsArgument(const QString& sql) {
    static const QRegularExpression fragile(R"(--|["`\[]|/\*)");
    static const QRegularExpression lineBreak(R"(\s*\n\s*)");
    if (sql.contains(fragile))
        return sql.startsWith('-') ? ' ' + sql : sql;
    QStringList parts = sql.split('\'');
    for (qsizetype outside = 0; outside < parts.size(); outside += 2)
        parts[outside].replace(lineBreak, " ");
    return parts.join('\'');
}

} // namespace

QueryPage::QueryPage(Session& session)
    : PageWidget(session), m_library(new QueryLibrary), m_editor(new QueryEditor),
      m_cancel(makeButton("queryCancel", Text::tr("Cancel"),
                          [this] {
                              m_asked.reset();
                              stop(Text::tr("The query was cancelled."));
                          })),
      m_status(new Hint("queryStatus")), m_view(new AnswerView(session)), m_asked(queryExamples().front().sql),
      m_query(session.jobs(), JobKind::Task, Text::tr("Running the query…")),
      m_schema(session.jobs(), JobKind::Background, {}) {
    m_editor->setPlainText(*m_asked);
    m_cancel->setEnabled(false);
    auto* below = new QWidget;
    auto* column = new QVBoxLayout(below);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_status);
    column->addWidget(m_view, 1);
    QSplitter* work = split("queryTextAndRows", Qt::Vertical, makeEditorPane(), below, {2600, 7400});
    QSplitter* whole = split("queryLibraryAndWork", Qt::Horizontal, m_library, work, {2400, 7600});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(whole);
    setFocusProxy(m_editor);

    connect(m_library, &QueryLibrary::nameChosen, m_editor, &QueryEditor::insertName);
    connect(m_library, &QueryLibrary::queryChosen, this, [this](const QString& sql, bool runs) {
        m_editor->replaceQuery(sql);
        if (runs) {
            m_asked = sql;
            start();
        }
    });
    connect(&session, &Session::changed, this, &QueryPage::forgetWhatIsOutdated);
}

QWidget* QueryPage::makeEditorPane() {
    QPushButton* run = makeButton("queryRun", Text::tr("Run (Ctrl+Enter)"), [this] { ask(); });
    for (const char* keys : {"Ctrl+Return", "Ctrl+Enter"})
        new QShortcut(QKeySequence(keys), this, [this] { ask(); });
    QPushButton* save = makeButton("querySave", Text::tr("Save the query…"),
                                   [this] { m_library->save(m_editor->toPlainText().trimmed()); });
    connect(m_editor, &QPlainTextEdit::textChanged, save,
            [this, save] { save->setEnabled(!m_editor->toPlainText().trimmed().isEmpty()); });
    auto* pane = new QWidget;
    layOutWithControls(pane, {run, m_cancel, save}, m_editor);
    return pane;
}

void QueryPage::forgetWhatIsOutdated() {
    const JobInputs now = session().inputs();
    if (m_counters && (!now.wholeData || m_countedData.lock() != now.wholeData)) {
        m_schema.drop();
        m_counters.reset();
    }
    if (now.data && m_basis.data.lock() == now.data && m_basis.settings.lock() == now.settings &&
        m_basis.scope == now.filter.scope() && m_basis.language == now.language)
        return;
    m_basis = {now.data, now.settings, now.filter.scope(), now.language};
    m_isDue = true;
    stop({});
}

void QueryPage::refresh() {
    forgetWhatIsOutdated();
    if (m_isDue && session().isComplete())
        suitOpeningQuery();
    if (m_isDue)
        start();
}

void QueryPage::suitOpeningQuery() {
    if (m_asked != m_opening || m_editor->toPlainText() != m_opening)
        return;
    m_asked = m_opening = openingQuery(session().wholeData()->profile());
    m_editor->setPlainText(m_opening);
    m_library->markExample(m_opening);
}

void QueryPage::ask() {
    m_asked = m_editor->toPlainText();
    start();
    m_library->remember(m_asked->trimmed());
}

void QueryPage::start() {
    m_isDue = true;
    // What is still pending must not be taken for absent.
    if (!session().isComplete() || session().isPending()) {
        stop(Text::tr("(loading…)"));
        return;
    }
    m_isDue = false;
    const JobInputs inputs = session().inputs();
    if (!m_counters) {
        m_counters = std::make_shared<LateCounters>();
        m_countedData = inputs.wholeData;
        m_schema.start(
            inputs.bind([counters = m_counters](const JobInputs& in) {
                return querySchema(in.context(), counters->require(in).counters);
            }),
            [this](QuerySchema schema) {
                const auto shared = std::make_shared<const QuerySchema>(std::move(schema));
                m_library->setSchema(shared);
                m_editor->setSchema(shared);
            },
            [this](const Diagnostic& reason) { Q_EMIT session().failed(reason); });
    }
    if (!m_asked)
        return;
    stop(Text::tr("Running the query…"));
    m_cancel->setEnabled(true);
    m_query.start(
        inputs.bind([sql = *m_asked, counters = m_counters](const JobInputs& in) {
            return answerInWindow(sql, *counters, in);
        }),
        [this](const QueryOutcome& outcome) { showOutcome(outcome); },
        [this](const Diagnostic& reason) {
            // A runaway query must not start again by itself.
            if (reason.code != "not-run")
                m_asked.reset();
            stop(isCancellation(reason) ? Text::tr("The query was cancelled.") : reason.message());
        });
}

void QueryPage::showOutcome(const QueryOutcome& outcome) {
    stop(outcome.mistake ? outcome.mistake->diagnostic().message() : describeAnswer(outcome));
    m_view->setAnswer(outcome.answer);
    if (outcome.mistake && outcome.mistake->position() >= 0 && m_asked == m_editor->toPlainText())
        m_editor->pointAt(outcome.mistake->position());
}

void QueryPage::stop(const Text& why) {
    m_query.drop();
    if (m_cancel->hasFocus())
        m_editor->setFocus();
    m_cancel->setEnabled(false);
    m_status->setHint(why);
    if (m_view->answer())
        m_view->setAnswer(nullptr);
}

QString QueryPage::currentQuery() const {
    return m_view->answer() && m_asked ? *m_asked : m_editor->toPlainText();
}

std::vector<PageWidget::Export> QueryPage::exports() {
    return {resultExport(Text::tr("The query's rows as CSV…"), "query", csvFirst, [this] {
        return [shown = m_view->answer(), axes = m_view->axes(), sql = currentQuery(),
                counters = m_counters ? m_counters : std::make_shared<LateCounters>()](const JobInputs& in) {
            if (shown)
                return answerToSend(*shown, axes);
            const QueryOutcome outcome = answerInWindow(sql, *counters, in);
            if (outcome.mistake)
                throw Error(outcome.mistake->diagnostic());
            return answerToSend(*outcome.answer, usualAxes(rowsOfAnswer(*outcome.answer)));
        };
    })};
}

QStringList QueryPage::command() const {
    const QString sql = currentQuery().trimmed();
    if (sql.isEmpty())
        return {};
    QStringList words = profileCommand("sql", session());
    words.insert(2, queryAsArgument(sql));
    return words;
}

} // namespace npulens
