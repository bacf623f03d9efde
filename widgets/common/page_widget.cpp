#include "widgets/common/page_widget.h"

#include "widgets/state/ui_language.h"

namespace npulens {

PageWidget::PageWidget(Session& session) : m_session(session) {
    const auto outdate = [this] {
        m_stale = true;
        refreshIfNeeded();
    };
    connect(&session, &Session::changed, this, outdate);
    connect(&UiLanguage::instance(), &UiLanguage::changed, this, outdate);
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
