#include "widgets/common/page_widget.h"

#include "core/render/table_writers.h"
#include "widgets/state/ui_language.h"

namespace npulens {

PageWidget::PageWidget(Session& session) : m_session(session), m_job(new ViewJob(session, this)) {
    connect(&session, &Session::changed, this, &PageWidget::outdate);
    connect(&UiLanguage::instance(), &UiLanguage::changed, this, &PageWidget::outdate);
}

PageWidget::Export PageWidget::csvExport(const Text& title, const QString& name, std::function<Work<Table>()> prepare) {
    return {Text::tr("%1 as CSV…").arg(title), name, "csv", [prepare = std::move(prepare)] {
                return [table = prepare()](const JobInputs& in) {
                    return collected([&](const Sink& sink) { writeCsv(table(in), in.language, sink); });
                };
            }};
}

PageWidget::Export PageWidget::csvExport(const Text& title, const QString& name, Work<Table> table) {
    return csvExport(title, name, [table = std::move(table)] { return table; });
}

void PageWidget::outdate() {
    m_stale = true;
    m_job->outdate();
    refreshIfNeeded();
}

void PageWidget::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refreshIfNeeded();
}

void PageWidget::refreshIfNeeded() {
    if (!isVisible() || !m_stale || m_session.isPending())
        return;
    if (m_session.data()) {
        m_stale = false;
        refresh();
    }
    if (!m_job->isRunning())
        m_job->markCurrent();
}

} // namespace npulens
