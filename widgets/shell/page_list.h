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

} // namespace npulens
