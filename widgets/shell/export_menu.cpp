#include "widgets/shell/export_menu.h"

#include "core/render/render.h"
#include "core/result/finding_tables.h"
#include "core/result/result.h"
#include "core/workflows/export.h"
#include "core/workflows/run_analysis.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/dialogs.h"
#include "widgets/shell/menus.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QFileInfo>

namespace npulens {

namespace {

Result reportOf(const Session& session, Purpose purpose, bool showsSource) {
    Progress progress;
    Context context = makeContext(session.data(), session.filter(), session.settings(), progress);
    context.purpose = purpose;
    return runReport(context, showsSource);
}

} // namespace

ExportMenu::ExportMenu(Session& session, QWidget* parent) : QMenu(parent), m_session(session) {
    withText(menuAction(), Text::tr("E&xport"));
    auto* includeSource = withText(new QAction(this), Text::tr("Include source lines in the report"));
    includeSource->setObjectName("includeSource");
    includeSource->setCheckable(true);
    QAction* report =
        makeExport({Text::tr("HTML report…"), "report", "html", [this, includeSource](const Dataset&) {
                        const SourceLocator sources = m_session.sourceLocator();
                        return rendered(reportOf(m_session, Purpose::Report, includeSource->isChecked()), Format::Html,
                                        {.language = UiLanguage::current(),
                                         .mask = exportMask(*this),
                                         .sources = includeSource->isChecked() ? &sources : nullptr});
                    }});
    report->setShortcut(QKeySequence("Ctrl+E"));
    addAction(report);
    addAction(includeSource);
    addAction(makeExport({Text::tr("Excel workbook…"), "workbook", "xlsx", [this](const Dataset&) {
                              return rendered(reportOf(m_session, Purpose::Workbook, false), Format::Xlsx,
                                              {UiLanguage::current(), exportMask(*this)});
                          }}));
    QAction* fullPaths = withText(addAction(QString()), Text::tr("Keep full paths in exports"));
    fullPaths->setObjectName("fullPaths");
    fullPaths->setCheckable(true);
    fullPaths->setChecked(preferences::exportsFullPaths());
    connect(fullPaths, &QAction::toggled, this, &preferences::setExportsFullPaths);
    addActionsInView(this, parent, Text::tr("Chart as PNG or PDF"), saveChart);
    addSeparator();

    addAction(makeExport(PageWidget::csvExport(Text::tr("Findings"), "findings", [this](const Dataset& data) {
        return findingTable(data, *m_session.advice());
    })));
    addAction(makeExport(PageWidget::csvExport(Text::tr("Notices"), "notices", [](const Dataset& data) {
        return diagnosticTable(data.profile().diagnostics);
    })));
}

QStringList ExportMenu::usedPaths() const {
    return m_session.rulePaths() + QStringList{userRuleFolder(), m_session.baselinePath(),
                                               m_session.data() ? m_session.data()->profile().path : QString()};
}

void ExportMenu::addExports(const Text& title, const std::vector<PageWidget::Export>& exports) {
    if (exports.empty())
        return;
    QMenu* menu = addMenu(QString());
    withText(menu->menuAction(), title);
    for (const PageWidget::Export& item : exports)
        menu->addAction(makeExport(item));
}

QAction* ExportMenu::makeExport(const PageWidget::Export& item) {
    QAction* action = withText(new QAction(this), item.title);
    action->setObjectName("export-" + item.name);
    action->setEnabled(false);
    connect(&m_session, &Session::loadStateChanged, action,
            [this, action] { action->setEnabled(m_session.isComplete() && !m_session.load().isRunning()); });
    connect(action, &QAction::triggered, this, [this, item] {
        const QString path = askWhereToSave(
            parentWidget(), QFileInfo(m_session.data()->profile().path).completeBaseName() + '-' + item.name,
            {item.suffix});
        if (path.isEmpty() || !m_session.isComplete())
            return;
        try {
            exportFile(path, item.content(*m_session.data()), m_session.inputFiles() + pathsInUse(*this));
            Q_EMIT exported(path);
        } catch (const Error& error) {
            Q_EMIT failed(error.diagnostic());
        }
    });
    return action;
}

} // namespace npulens
