#pragma once

#include "core/report/table.h"
#include "widgets/state/session.h"

#include <QMenu>

namespace npulens {

/// The HTML report, and every table as CSV under the filter in force.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(Session& session, std::function<std::vector<GroupKey>()> currentKeys, QWidget* parent);

    /// An action for any menu, which exports the table.
    QAction* csvExport(const Text& title, const QString& name, std::function<Table(const Dataset&)> table);

Q_SIGNALS:
    void exported(const QString& path);
    void failed(const npulens::Diagnostic& reason);

private:
    QAction* makeExport(const Text& title, const QString& name, const QString& suffix,
                        std::function<QByteArray(const Dataset&)> content);
    void addCsvExport(const Text& title, const QString& name, std::function<Table(const Dataset&)> table);
    QString askForPath(const QString& name, const QString& suffix);

    Session& m_session;
    QString m_folder;
};

} // namespace npulens
