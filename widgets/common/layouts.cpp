#include "widgets/common/layouts.h"

#include "widgets/common/wrapping_row.h"
#include "widgets/state/preferences.h"

#include <QTimer>

namespace npulens {

QSplitter* split(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                 const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    for (const int part : {0, 1})
        splitter->setStretchFactor(part, 1);
    splitter->setSizes(sizes);
    splitter->setObjectName(name);
    const QString part = QString("splitters/") + name;
    splitter->restoreState(preferences::layout(part).toByteArray());
    auto* pause = new QTimer(splitter);
    pause->setSingleShot(true);
    pause->setInterval(100);
    QObject::connect(splitter, &QSplitter::splitterMoved, pause, qOverload<>(&QTimer::start));
    QObject::connect(pause, &QTimer::timeout, splitter,
                     [splitter, part] { preferences::setLayout(part, splitter->saveState()); });
    return splitter;
}

QBoxLayout* layOutWithControls(QWidget* page, const QList<QWidget*>& controls, QWidget* body) {
    auto* row = new WrappingRow;
    row->setContentsMargins(8, 6, 8, 6);
    row->setSpacing(6);
    for (QWidget* control : controls)
        row->addWidget(control);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(body, 1);
    return column;
}

QTabWidget* makeTabs(const char* name, const std::vector<std::pair<QWidget*, Text>>& pages) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName(name);
    tabs->setDocumentMode(true);
    for (const auto& page : pages)
        keepTranslated(tabs, [tabs, index = tabs->addTab(page.first, {}), title = page.second] {
            tabs->setTabText(index, shown(title));
        });
    return tabs;
}

QWidget* inFrame(QWidget* part) {
    auto* frame = new QWidget;
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(part);
    return frame;
}

} // namespace npulens
