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

ExportMenu::ExportMenu(Session& session, Exporter& exporter, QWidget* parent)
    : QMenu(parent), m_session(session), m_exporter(exporter) {
    withText(menuAction(), Text::tr("E&xport"));
    auto* includeSource = withText(new QAction(this), Text::tr("Include source lines in the report"));
    includeSource->setObjectName("includeSource");
    includeSource->setCheckable(true);
    QAction* report = makeAction(Text::tr("HTML report…"), "report");
    connect(report, &QAction::triggered, this, [this, includeSource] { exportReport(includeSource->isChecked()); });
    connect(&session.opened(), &OpenProfile::changed, this, [this](OpenProfile::Change change) {
        if (change == OpenProfile::Change::Replaced || change == OpenProfile::Change::Reloaded) {
            m_lastReport = {.options = {.hasBothLanguages = m_lastReport.options.hasBothLanguages}};
            m_lastWritten = {};
        }
    });
    connect(&session.opened(), &OpenProfile::baselineChanged, this, [this] {
        m_lastReport.options.baselineRun = m_lastWritten[0] = {};
        m_lastReport.holdsComparison = true;
    });
    report->setShortcut(QKeySequence("Ctrl+E"));
    addAction(report);
    addAction(includeSource);
    addAction(makeExport({Text::tr("Excel workbook…"), "workbook", {"xlsx", "html"}, [this, includeSource] {
                              return reportWork(
                                  {Format::Xlsx, Format::Html},
                                  {.language = UiLanguage::current(), .showsSource = includeSource->isChecked()});
                          }}));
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

QStringList ExportMenu::readFiles() const {
    return m_session.opened().inputFiles();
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

QAction* ExportMenu::makeAction(const Text& title, const QString& name, const std::function<bool()>& isOffered) {
    QAction* action = withText(new QAction(this), title);
    action->setObjectName("export-" + name);

    const auto enable = [this, action, isOffered] {
        action->setVisible(!isOffered || isOffered());
        action->setEnabled(canExport());
    };
    enable();
    connect(&m_session.opened(), &OpenProfile::loadStateChanged, action, enable);
    connect(&m_session, &Session::changed, action, enable);
    return action;
}

QString ExportMenu::askForPath(const QString& name, const QStringList& suffixes) const {
    return askWhereToSave(parentWidget(), QFileInfo(m_session.data()->profile().path).completeBaseName() + '-' + name,
                          suffixes);
}

QAction* ExportMenu::makeExport(const PageWidget::Export& item) {
    QAction* action = makeAction(item.title, item.name, item.isOffered);
    connect(action, &QAction::triggered, this, [this, item] {
        const QString path = askForPath(item.name, item.suffixes);
        if (!path.isEmpty() && canExport())
            m_exporter.start(path, item.prepare());
    });
    return action;
}

void ExportMenu::exportReport(bool showsSource) {
    m_lastReport.language = UiLanguage::current();
    m_lastReport.showsSource = showsSource;
    // What the user changed or struck out in the dialog stays so, until the notebook says something new.
    const auto takeFromNotebook = [this](RunRemarks& remarks, RunRemarks& last,
                                         const std::shared_ptr<const Dataset>& data) {
        const RunNote written = data ? m_session.notebook().notes()->of(data->profile()) : RunNote();
        if (std::exchange(last.label, written.label) != written.label)
            remarks.label = written.label;
        if (std::exchange(last.note, written.note) != written.note)
            remarks.note = written.note;
    };
    takeFromNotebook(m_lastReport.options.baselineRun, m_lastWritten[0], m_session.opened().baseline());
    takeFromNotebook(m_lastReport.options.run, m_lastWritten[1], m_session.wholeData());
    ReportDialog dialog(m_session, m_lastReport, parentWidget());
    // Leaving the file dialog leads back, so that no tick is lost.
    QString path;
    while (path.isEmpty() && dialog.exec() == QDialog::Accepted && canExport())
        path = askForPath("report", {"html", "xlsx"});
    m_lastReport = dialog.choice();
    if (!path.isEmpty() && canExport())
        m_exporter.start(path, reportWork(reportFormats, m_lastReport));
}

ExportWork ExportMenu::reportWork(const Formats& formats, const ReportChoice& choice) const {
    ReportOptions options = choice.options;

    if (choice.holdsComparison && m_session.opened().canCompare()) {
        options.baseline = m_session.opened().baseline();
        options.baselineFilter = m_session.opened().baselineFilter();
        options.tokens = m_session.givenTokens();
    }
    const auto sources = choice.showsSource ? std::optional(m_session.sourceLocator()) : std::nullopt;
    return [formats, options, sources, language = choice.language](const JobInputs& in, const QString& path,
                                                                   const Sink& sink) {
        const RenderOptions style{.language = language, .mask = in.mask, .sources = sources ? &*sources : nullptr};
        if (formatForFile(path, formats) == Format::Html)
            sink(renderReport(makeReport(in.context(), *in.settings, options, sources.has_value()), style));
        else if (options.needsPage())
            refuseWorkbook(path);
        else
            npulens::render(runReport(in.context(Purpose::Workbook), sources.has_value()), Format::Xlsx, style, sink);
    };
}

bool ExportMenu::canExport() const {
    return m_session.isComplete() && !m_session.opened().isLoading() && !m_session.isPending();
}

} // namespace npulens
