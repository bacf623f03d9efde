#include "widgets/shell/export_menu.h"

#include "core/report/export.h"
#include "core/report/html_report.h"
#include "core/report/operator_tables.h"
#include "core/report/overview.h"
#include "core/report/table_writers.h"
#include "widgets/state/ui_language.h"

#include <QFileDialog>

namespace npulens {

ExportMenu::ExportMenu(Session& session, std::function<std::vector<GroupKey>()> currentKeys, QWidget* parent)
    : QMenu(parent), m_session(session), m_folder(QDir::homePath()) {
    withText(menuAction(), Text::tr("&Export"));
    auto* includeSource = withText(new QAction(this), Text::tr("Include source lines in the report"));
    includeSource->setObjectName("includeSource");
    includeSource->setCheckable(true);
    QAction* report =
        makeExport(Text::tr("HTML report…"), "report", "html", [this, includeSource](const Dataset& data) {
            const SourceLocator sources = m_session.sourceLocator();
            return htmlReport(data, m_session.filter(), *m_session.advice(), UiLanguage::current(),
                              includeSource->isChecked() ? &sources : nullptr);
        });
    report->setShortcut(QKeySequence("Ctrl+E"));
    addAction(report);
    addAction(includeSource);
    addSeparator();

    addCsvExport(Text::tr("Findings"), "findings",
                 [this](const Dataset& data) { return findingTable(data, *m_session.advice()); });
    addCsvExport(Text::tr("Operators"), "operators", [this, keys = std::move(currentKeys)](const Dataset& data) {
        const std::vector<KernelRef> kernels = selectKernels(data, m_session.filter());
        return groupTable(data, groupKernels(data, kernels, keys()), keys(), totalDuration(data, kernels));
    });
    addCsvExport(Text::tr("Kernels"), "kernels",
                 [this](const Dataset& data) { return kernelTable(data, selectKernels(data, m_session.filter())); });
    const auto ofOverview = [this](Table Overview::*table) {
        return [this, table](const Dataset& data) { return makeOverview(data, m_session.filter()).*table; };
    };
    addCsvExport(Text::tr("Steps"), "steps", ofOverview(&Overview::steps));
    addCsvExport(Text::tr("Ranks"), "ranks", ofOverview(&Overview::ranks));
    addCsvExport(Text::tr("Kernel time by core"), "cores", ofOverview(&Overview::cores));
    addCsvExport(Text::tr("Time by kind of work"), "breakdown", ofOverview(&Overview::breakdown));
    addCsvExport(Text::tr("Notices"), "notices",
                 [](const Dataset& data) { return diagnosticTable(data.profile().diagnostics); });
}

void ExportMenu::addCsvExport(const Text& title, const QString& name, std::function<Table(const Dataset&)> table) {
    addAction(csvExport(title, name, std::move(table)));
}

QAction* ExportMenu::csvExport(const Text& title, const QString& name, std::function<Table(const Dataset&)> table) {
    return makeExport(Text::tr("%1 as CSV…").arg(title), name, "csv", [table = std::move(table)](const Dataset& data) {
        return toCsv(table(data), UiLanguage::current());
    });
}

QAction* ExportMenu::makeExport(const Text& title, const QString& name, const QString& suffix,
                                std::function<QByteArray(const Dataset&)> content) {
    QAction* action = withText(new QAction(this), title);
    action->setObjectName("export-" + name);
    action->setEnabled(false);
    connect(&m_session, &Session::loadStateChanged, action,
            [this, action] { action->setEnabled(m_session.isComplete() && !m_session.load().isRunning()); });
    connect(action, &QAction::triggered, this, [this, name, suffix, content = std::move(content)] {
        const QString path = askForPath(name, suffix);
        if (path.isEmpty() || !m_session.isComplete())
            return;
        try {
            exportFile(path, content(*m_session.data()), m_session.data()->profile());
            Q_EMIT exported(path);
        } catch (const Error& error) {
            Q_EMIT failed(error.diagnostic());
        }
    });
    return action;
}

QString ExportMenu::askForPath(const QString& name, const QString& suffix) {
    QFileDialog dialog(parentWidget(), shown(Text::tr("Export")), m_folder, suffix.toUpper() + " (*." + suffix + ')');
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QFileInfo(m_session.data()->profile().path).completeBaseName() + '-' + name + '.' + suffix);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    m_folder = QFileInfo(dialog.selectedFiles().first()).path();
    return dialog.selectedFiles().first();
}

} // namespace npulens
