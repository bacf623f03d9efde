#include "widgets/shell/notices_dock.h"

#include "core/result/result.h"
#include "widgets/common/column_layout.h"
#include "widgets/common/table_actions.h"
#include "widgets/common/table_model.h"
#include "widgets/state/ui_language.h"

#include <QAction>
#include <QHeaderView>
#include <QTableView>

namespace npulens {

NoticesDock::NoticesDock(Session& session) : m_count(new QAction(this)) {
    setObjectName("noticesDock");
    setFeatures(DockWidgetClosable);
    auto* model = new TableModel(this);
    auto* view = new QTableView;
    named(view, "notices", Text::tr("Notices"));
    view->setModel(model);
    view->verticalHeader()->hide();
    view->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    view->setSortingEnabled(true);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setTextElideMode(Qt::ElideLeft);
    view->setTabKeyNavigation(false);
    ColumnLayout* columns = addTableActions(view, view->horizontalHeader());
    setWidget(view);
    hide();

    m_count->setObjectName("showNotices");
    connect(m_count, &QAction::triggered, this, [this] { setVisible(!isVisible()); });
    const auto refresh = [this, &session, model, view, columns] {
        const Diagnostics diagnostics = session.data() ? session.data()->profile().diagnostics : Diagnostics();
        const Table table = diagnosticTable(diagnostics);
        model->setTable(std::make_shared<const Table>(table));
        for (int column = 0; column < std::ssize(table.columns); ++column)
            view->horizontalHeader()->setSectionResizeMode(column, column < 2 ? QHeaderView::ResizeToContents
                                                                              : QHeaderView::Stretch);
        columns->apply();
        setWindowTitle(shown(table.title));
        m_count->setText(shown(Text::counted(std::ssize(diagnostics), Text::tr("%1 notice"), Text::tr("%1 notices"))));
        m_count->setEnabled(!diagnostics.empty());
        if (diagnostics.empty())
            hide();
    };
    connect(&session.opened(), &OpenProfile::loadStateChanged, this, refresh);
    // A range has notices of its own, and its data comes later than the load's.
    connect(&session, &Session::changed, this, [&session, refresh, listed = std::weak_ptr<const Dataset>()]() mutable {
        if (std::exchange(listed, session.data()).lock() != session.data())
            refresh();
    });
    keepTranslated(this, refresh);
}

} // namespace npulens
