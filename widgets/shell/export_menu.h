#pragma once

#include "widgets/common/page_widget.h"

#include <QMenu>

namespace npulens {

/// The HTML report, and every table as CSV under the filter in force.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(Session& session, QWidget* parent);
    /// In a submenu, unless there are none.
    void addExports(const Text& title, const std::vector<PageWidget::Export>& exports);

Q_SIGNALS:
    void exported(const QString& path);
    void failed(const npulens::Diagnostic& reason);

private:
    QAction* makeExport(const PageWidget::Export& item);
    QString askForPath(const QString& name, const QString& suffix);

    Session& m_session;
    QString m_folder;
};

} // namespace npulens
