#pragma once

#include "widgets/common/exporter.h"
#include "widgets/common/page_widget.h"
#include "widgets/common/paths_in_use.h"

#include <QMenu>

namespace npulens {

/// The report, every chart as a picture, and every table as CSV under the filter in force.
class ExportMenu : public QMenu, public UsesPaths {
public:
    ExportMenu(Session& session, Exporter& exporter, QWidget* parent);
    /// In a submenu, unless there are none. It shows while `isOffered` says so.
    void addExports(const Text& title, const std::vector<PageWidget::Export>& exports,
                    const std::function<bool()>& isOffered);
    QStringList usedPaths() const override;

private:
    QAction* makeExport(const PageWidget::Export& item);
    bool canExport() const;

    Session& m_session;
    Exporter& m_exporter;
};

} // namespace npulens
