#pragma once

#include "core/workflows/output_format.h"
#include "widgets/common/exporter.h"
#include "widgets/common/page_widget.h"
#include "widgets/common/paths_in_use.h"
#include "widgets/shell/report_dialog.h"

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
    QStringList readFiles() const override;

private:
    QAction* makeExport(const PageWidget::Export& item);
    /// It is enabled while there is something to export.
    QAction* makeAction(const Text& title, const QString& name, const std::function<bool()>& isOffered = {});
    QString askForPath(const QString& name, const QStringList& suffixes) const;
    void exportReport(bool showsSource);
    ExportWork reportWork(const Formats& formats, const ReportChoice& choice) const;
    bool canExport() const;

    Session& m_session;
    Exporter& m_exporter;
    ReportChoice m_lastReport; ///< Of the open profile.
    /// What the notebook said of the baseline and the open run when the dialog was last shown.
    std::array<RunRemarks, 2> m_lastWritten;
};

} // namespace npulens
