#include "widgets/shell/copy_summary.h"

#include "core/render/answer_markdown.h"
#include "core/workflows/answer/make_answer.h"
#include "widgets/common/paths_in_use.h"
#include "widgets/state/ui_language.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QStatusBar>

namespace npulens {

CopySummaryAction::CopySummaryAction(Session& session, QMainWindow* window)
    : QAction(window), m_session(session), m_window(window),
      m_job(session.jobs(), JobKind::Task, Text::tr("Copy summary")) {
    withText(this, Text::tr("Copy summary"))->setObjectName("copySummary");
    setShortcut(QKeySequence("Ctrl+Shift+S"));
    connect(this, &QAction::triggered, this, &CopySummaryAction::copy);
    const auto enable = [this] {
        setEnabled(m_session.isComplete() && !m_session.opened().isLoading() && !m_session.isPending());
    };
    enable();
    connect(&session.opened(), &OpenProfile::loadStateChanged, this, enable);
    connect(&session, &Session::changed, this, enable);
}

void CopySummaryAction::copy() {
    const auto announce = [this](const Text& outcome) { m_window->statusBar()->showMessage(shown(outcome), 15'000); };
    m_job.start(
        m_session.inputs().bind([mask = exportMask(*m_window)](const JobInputs& in) {
            return answerAsMarkdown(*makeAnswer(in.context()), in.language, mask);
        }),
        [announce](const QString& summary) {
            QGuiApplication::clipboard()->setText(summary);
            announce(Text::tr("Copied the summary as Markdown."));
        },
        [announce](const Diagnostic& reason) { announce(Text::tr("Nothing was copied. %1").arg(reason.message())); });
}

} // namespace npulens
