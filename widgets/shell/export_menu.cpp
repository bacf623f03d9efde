#include "widgets/shell/export_menu.h"

#include "core/render/render.h"
#include "core/result/finding_tables.h"
#include "core/workflows/run_analysis.h"
#include "widgets/common/chart_export.h"
#include "widgets/common/dialogs.h"
#include "widgets/shell/menus.h"
#include "widgets/state/preferences.h"
#include "widgets/state/ui_language.h"

#include <QFileInfo>

namespace npulens {
namespace {

ExportWork reportWork(const Formats& formats, const std::optional<SourceLocator>& sources) {
    return [formats, sources](const JobInputs& in, const QString& path, const Sink& sink) {
        const Format format = formatForFile(path, formats);
        render(runReport(in.context(format == Format::Xlsx ? Purpose::Workbook : Purpose::Report), sources.has_value()),
               format, {.language = in.language, .mask = in.mask, .sources = sources ? &*sources : nullptr}, sink);
    };
}

} // namespace

ExportMenu::ExportMenu(Session& session, Exporter& exporter, QWidget* parent)
    : QMenu(parent), m_session(session), m_exporter(exporter) {
    withText(menuAction(), Text::tr("E&xport"));
    auto* includeSource = withText(new QAction(this), Text::tr("Include source lines in the report"));
    includeSource->setObjectName("includeSource");
    includeSource->setCheckable(true);
    const auto reportExport = [this, includeSource](const Text& title, const QString& name, Format proposed) {
        const Formats formats{proposed, proposed == Format::Html ? Format::Xlsx : Format::Html};
        const QStringList suffixes{formatNames[static_cast<int>(formats[0])],
                                   formatNames[static_cast<int>(formats[1])]};
        return makeExport({title, name, suffixes, [this, includeSource, formats] {
                               return reportWork(formats, includeSource->isChecked()
                                                              ? std::optional(m_session.sourceLocator())
                                                              : std::nullopt);
                           }});
    };
    QAction* report = reportExport(Text::tr("HTML report…"), "report", Format::Html);
    report->setShortcut(QKeySequence("Ctrl+E"));
    addAction(report);
    addAction(includeSource);
    addAction(reportExport(Text::tr("Excel workbook…"), "workbook", Format::Xlsx));
    QAction* fullPaths = withText(addAction(QString()), Text::tr("Keep full paths in exports"));
    fullPaths->setObjectName("fullPaths");
    fullPaths->setCheckable(true);
    fullPaths->setChecked(preferences::exportsFullPaths());
    connect(fullPaths, &QAction::toggled, this, &preferences::setExportsFullPaths);
    addActionsInView(this, parent, Text::tr("Chart as PNG or PDF"), saveChart);
    addSeparator();

    addAction(makeExport(PageWidget::csvExport(Text::tr("Findings"), "findings", [](const JobInputs& in) {
        return findingTable(*in.data, *in.requireAdvice());
    })));
    addAction(makeExport(PageWidget::csvExport(Text::tr("Notices"), "notices", [](const JobInputs& in) {
        return diagnosticTable(in.profile().diagnostics);
    })));
}

QStringList ExportMenu::usedPaths() const {
    return m_session.opened().rulePaths() +
           QStringList{userRuleFolder(), m_session.opened().baselinePath(),
                       m_session.data() ? m_session.data()->profile().path : QString()};
}

void ExportMenu::addExports(const Text& title, const std::vector<PageWidget::Export>& exports,
                            const std::function<bool()>& isOffered) {
    if (exports.empty())
        return;
    QMenu* menu = addMenu(QString());
    withText(menu->menuAction(), title);
    connect(this, &QMenu::aboutToShow, menu, [menu, isOffered] { menu->menuAction()->setVisible(isOffered()); });
    for (const PageWidget::Export& item : exports)
        menu->addAction(makeExport(item));
}

QAction* ExportMenu::makeExport(const PageWidget::Export& item) {
    QAction* action = withText(new QAction(this), item.title);
    action->setObjectName("export-" + item.name);

    const auto enable = [this, action, isOffered = item.isOffered] {
        action->setVisible(!isOffered || isOffered());
        action->setEnabled(canExport());
    };
    enable();
    connect(&m_session.opened(), &OpenProfile::loadStateChanged, action, enable);
    connect(&m_session, &Session::changed, action, enable);
    connect(action, &QAction::triggered, this, [this, item] {
        const QString path = askWhereToSave(
            parentWidget(), QFileInfo(m_session.data()->profile().path).completeBaseName() + '-' + item.name,
            item.suffixes);
        if (!path.isEmpty() && canExport())
            m_exporter.start(path, item.prepare());
    });
    return action;
}

bool ExportMenu::canExport() const {
    return m_session.isComplete() && !m_session.opened().isLoading() && !m_session.isPending();
}

} // namespace npulens
