#pragma once

#include "widgets/common/page_widget.h"

namespace npulens {

struct PageEntry {
    QString name; ///< For --page. It never changes.
    Text title;
    const Analysis* analysis = nullptr; ///< Null for a page that is none.
    std::function<PageWidget*(Session&)> make;
};

/// In the order of Page: those with a class of their own, then a ResultPage for each other analysis of the catalog.
const std::vector<PageEntry>& pageList();
QStringList pageNames();

/// A line of the sidebar. Its pages are tabs.
struct SidebarEntry {
    QString name; ///< For --page.
    Text title;
    QString shortcut;
    std::vector<Page> pages;
};

/// Every page is in exactly one.
const std::vector<SidebarEntry>& sidebarEntries();
std::size_t sidebarEntryOf(Page page);

/// The names that --page takes: those of the pages, then those of the sidebar's other entries.
QStringList placeNames();
Page pageCalled(const QString& placeName);

} // namespace npulens
