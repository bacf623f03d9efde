#pragma once

#include "widgets/state/ui_language.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>

namespace npulens {

inline QSplitter* split(Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes(sizes);
    return splitter;
}

/// Fills `page` with a row of controls above `body`.
inline QBoxLayout* layOutWithControls(QWidget* page, const QList<QWidget*>& controls, QWidget* body) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 6, 8, 6);
    row->setSpacing(6);
    for (QWidget* control : controls)
        row->addWidget(control);
    row->addStretch();
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(body, 1);
    return column;
}

inline QTabWidget* makeTabs(const char* name, const std::vector<std::pair<QWidget*, Text>>& pages) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName(name);
    tabs->setDocumentMode(true);
    for (const auto& page : pages)
        keepTranslated(tabs, [tabs, index = tabs->addTab(page.first, {}), title = page.second] {
            tabs->setTabText(index, shown(title));
        });
    return tabs;
}

} // namespace npulens
