#include "widgets/common/page_widget.h"

#include "core/render/table_writers.h"
#include "widgets/state/ui_language.h"

namespace npulens {

PageWidget::PageWidget(Session& session) : m_session(session) {
    connect(&session, &Session::changed, this, &PageWidget::outdate);
    connect(&UiLanguage::instance(), &UiLanguage::changed, this, &PageWidget::outdate);
}

PageWidget::Export PageWidget::csvExport(const Text& title, const QString& name,
                                         std::function<Table(const Dataset&)> table) {
    return {Text::tr("%1 as CSV…").arg(title), name, "csv", [table = std::move(table)](const Dataset& data) {
                return collected([&](const Sink& sink) { writeCsv(table(data), UiLanguage::current(), sink); });
            }};
}

void PageWidget::outdate() {
    m_stale = true;
    refreshIfNeeded();
}

void PageWidget::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refreshIfNeeded();
}

void PageWidget::refreshIfNeeded() {
    if (isVisible() && m_session.data() && std::exchange(m_stale, false))
        refresh();
}

} // namespace npulens
