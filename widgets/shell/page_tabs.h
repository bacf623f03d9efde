#pragma once

#include "widgets/shell/page_list.h"

#include <QTabBar>

namespace npulens {

/// The tabs of the sidebar's chosen entry: its pages, or the tabs that a page has itself. It hides if there is only
/// one.
class PageTabs : public QTabBar {
public:
    /// `pages` is in the order of Page.
    PageTabs(Session& session, const std::vector<PageWidget*>& pages);

    /// After the session has moved.
    void refresh();
    /// Shows the next tab that is enabled, or the previous one, and goes round at the ends.
    void step(bool forward);
    /// The page that the sidebar's entry with that index last showed.
    Page pageOf(std::size_t entry) const { return m_lastPages[entry]; }

private:
    struct Place {
        Page page = Page::Overview;
        int ownTab = -1;
    };

    QTabWidget* ownTabsOf(Page page) const { return m_pages[static_cast<std::size_t>(page)]->ownTabs(); }
    void choose(Place place);

    Session& m_session;
    std::vector<PageWidget*> m_pages;
    std::vector<Page> m_lastPages;
    std::vector<Place> m_places;
    bool m_isRefreshing = false;
};

} // namespace npulens
