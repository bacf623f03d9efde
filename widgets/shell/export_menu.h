#pragma once

#include "widgets/common/page_widget.h"
#include "widgets/common/paths_in_use.h"

#include <QMenu>

namespace npulens {

/// The report, every chart as a picture, and every table as CSV under the filter in force.
class ExportMenu : public QMenu, public UsesPaths {
    Q_OBJECT

public:
    ExportMenu(Session& session, QWidget* parent);
    /// In a submenu, unless there are none.
    void addExports(const Text& title, const std::vector<PageWidget::Export>& exports);
    QStringList usedPaths() const override;

Q_SIGNALS:
    void exported(const QString& path);
    void failed(const npulens::Diagnostic& reason);

private:
    QAction* makeExport(const PageWidget::Export& item);

    Session& m_session;
};

} // namespace npulens
