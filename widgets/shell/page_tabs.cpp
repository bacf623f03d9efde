#include "widgets/shell/page_tabs.h"

#include "widgets/state/ui_language.h"

#include <QScopedValueRollback>
#include <QTabWidget>

namespace npulens {

PageTabs::PageTabs(Session& session, const std::vector<PageWidget*>& pages) : m_session(session), m_pages(pages) {
    named(this, "pageTabs", Text::tr("Pages"));
    setDocumentMode(true);
    setExpanding(false);
    for (const SidebarEntry& entry : sidebarEntries())
        m_lastPages.push_back(entry.pages.front());
    for (const PageWidget* page : pages) {
        if (QTabWidget* own = page->ownTabs()) {
            own->tabBar()->hide();
            connect(own, &QTabWidget::currentChanged, this, &PageTabs::refresh);
        }
    }
    connect(this, &QTabBar::currentChanged, this, [this](int index) {
        if (!m_isRefreshing && index >= 0)
            choose(m_places[index]);
    });
}

void PageTabs::choose(Place place) {
    // First, so that the tab that was left there does not start its work.
    if (place.ownTab >= 0)
        ownTabsOf(place.page)->setCurrentIndex(place.ownTab);
    m_session.go(place.page, m_session.filter());
}

void PageTabs::step(bool forward) {
    int index = currentIndex();
    do
        index = (index + (forward ? 1 : count() - 1)) % count();
    while (!isTabEnabled(index) && index != currentIndex());
    setCurrentIndex(index);
}

void PageTabs::refresh() {
    const QScopedValueRollback refreshing(m_isRefreshing, true);
    const std::size_t entry = sidebarEntryOf(m_session.page());
    m_lastPages[entry] = m_session.page();
    m_places.clear();
    for (const Page page : sidebarEntries()[entry].pages) {
        const QTabWidget* own = ownTabsOf(page);
        for (int tab = 0; tab < (own != nullptr ? own->count() : 1); ++tab)
            m_places.push_back({page, own != nullptr ? tab : -1});
    }
    while (count() > std::ssize(m_places))
        removeTab(count() - 1);
    int current = 0;
    for (int index = 0; index < std::ssize(m_places); ++index) {
        const auto [page, ownTab] = m_places[index];
        const QTabWidget* own = ownTabsOf(page);
        if (index == count())
            addTab(QString());
        setTabText(index, own != nullptr ? own->tabText(ownTab)
                                         : shown(pageList()[static_cast<std::size_t>(page)].title).replace('&', "&&"));
        setTabEnabled(index, own == nullptr || own->isTabEnabled(ownTab));
        if (page == m_session.page() && (own == nullptr || ownTab == own->currentIndex()))
            current = index;
    }
    setCurrentIndex(current);
    setVisible(count() > 1 && m_session.data());
}

} // namespace npulens
