#include "widgets/pages/runs/runs_page.h"

#include "core/import/assemble/run_choice.h"
#include "core/runs/runs_result.h"
#include "core/workflows/notebook_use.h"
#include "widgets/common/controls.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layouts.h"
#include "widgets/common/path_field.h"
#include "widgets/common/picture_view.h"
#include "widgets/common/table_pane.h"
#include "widgets/pages/runs/run_note_editor.h"

#include <QFileDialog>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>

namespace npulens {

RunsPage::RunsPage(Session& session)
    : PageWidget(session),
      m_folder(new PathField("runsFolder", Text::tr("A folder that holds captures"), PathField::Target::Folder)),
      m_hint(new Hint("runsHint")), m_trend(new PictureView), m_table(new TablePane("runsTable")),
      m_remark(new Hint("runRemark")), m_editor(new RunNoteEditor(session.notebook())),
      m_list(session.jobs(), JobKind::Background, Text::tr("Reading the runs…")) {
    m_trend->setObjectName("runsTrend");
    m_table->setTitleVisible(false);
    m_table->keepFiguresInSight();
    QSplitter* top = split("runsTop", Qt::Horizontal, m_trend, makeRunControls(), {620, 380});
    layOutWithControls(this, makeFolderControls(), split("runsSplit", Qt::Vertical, top, m_table, {270, 430}))
        ->insertWidget(1, m_hint);

    connect(m_table, &TablePane::rowSelected, this, [this](std::size_t row) {
        m_chosen = m_listing.runs[row].key();
        // Saving the last run's note refills the table, which must not happen within its own signal.
        QMetaObject::invokeMethod(
            this, [this] { showChosen(); }, Qt::QueuedConnection);
    });
    connect(m_table->findChild<QTableView*>(), &QTableView::doubleClicked, m_needRun.front(), &QPushButton::click);
    connect(m_trend, &PictureView::leadChosen, this, [this](const Lead& lead) {
        m_chosen = lead.title.in(Language::English);
        m_table->selectRow(chosenRow());
        showChosen();
    });
    connect(&session.runFolder(), &RunFolder::pathChanged, this, [this] { listIfNeeded(true); });
    connect(&session.runFolder(), &RunFolder::filesChanged, this, [this] { listIfNeeded(true); });
    connect(&session.opened(), &OpenProfile::finished, this, [this] { listIfNeeded(true); });
    connect(&session.opened(), &OpenProfile::baselineChanged, this, &RunsPage::showRuns);
    connect(&session.notebook(), &OpenNotebook::changed, this, &RunsPage::showRuns, Qt::QueuedConnection);
    keepTranslated(this, [this] { showRuns(); });
}

QList<QWidget*> RunsPage::makeFolderControls() {
    m_folder->setMinimumWidth(260);
    connect(m_folder, &QLineEdit::editingFinished, this, [this] {
        if (!m_folder->text().isEmpty())
            session().runFolder().setPath(m_folder->text());
    });
    const auto goUp = [this] {
        if (const QString path = session().runFolder().path(); !path.isEmpty() && path != samplePath)
            session().runFolder().setPath(QFileInfo(path).path());
    };
    return {withText(new QLabel, Text::tr("Folder")), m_folder,
            makeButton("runsParent", Text::tr("One level up"), goUp),
            makeButton("exportNotebook", Text::tr("Export notes…"), [this] { exportNotes(); }),
            makeButton("importNotebook", Text::tr("Import notes…"), [this] { importNotes(); })};
}

QWidget* RunsPage::makeRunControls() {
    auto* panel = new QWidget;
    auto* grid = new QGridLayout(panel);
    const auto add = [&](const char* name, const Text& text,
                         const std::function<void(const RunEntry&, std::size_t)>& act) {
        QPushButton* button = makeButton(name, text, [this, act] {
            if (const auto row = chosenRow())
                act(RunEntry(m_listing.runs[*row]), *row);
        });
        const auto place = static_cast<int>(m_needRun.size());
        grid->addWidget(m_needRun.emplace_back(button), 2 + place / 2, place % 2);
        return button;
    };
    m_remark->setContentsMargins(0, 0, 0, 0);
    m_remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    grid->addWidget(m_remark, 0, 0, 1, 2);
    grid->addWidget(m_editor, 1, 0, 1, 2);
    grid->setRowStretch(1, 1);
    add("openRun", Text::tr("Open as candidate"),
        [this](const RunEntry& run, std::size_t) { session().runFolder().open(run); });
    add("runAsBaseline", Text::tr("Use as baseline"),
        [this](const RunEntry& run, std::size_t) { session().opened().openBaseline(run.path, run.selector); });
    m_withPrevious =
        add("compareWithPrevious", Text::tr("Compare with previous"), [this](const RunEntry& run, std::size_t row) {
            if (const auto previous = previousRun(m_listing.runs, row)) {
                session().runFolder().compare(RunEntry(m_listing.runs[*previous]), run);
                session().go(Page::Compare, {});
            }
        });
    m_pin = add("pinRun", Text::tr("Pin as baseline"), [this](const RunEntry& run, std::size_t) { togglePin(run); });
    m_pin->setCheckable(true);
    return panel;
}

void RunsPage::showEvent(QShowEvent* event) {
    PageWidget::showEvent(event);
    session().notebook().reload();
    listIfNeeded(!m_list.isRunning());
}

RunReading RunsPage::reading() const {
    return {session().opened().requestedOptions(), session().opened().settings()};
}

void RunsPage::listIfNeeded(bool haveFilesChanged) {
    const QString folder = session().runFolder().path();
    if (std::exchange(m_listedFolder, folder) != folder) {
        m_list.drop();
        m_listedMethod.clear();
        m_listing = {};
        m_chosen.clear();
        m_message = {};
        m_folder->setText(QDir::toNativeSeparators(folder));
    }
    if (isVisible() && !folder.isEmpty()) {
        const RunReading how = reading();
        const QString method = methodOf(how);
        const bool isSameWork = std::exchange(m_listedMethod, method) == method;
        if (isSameWork && m_list.isRunning()) {
            // Starting anew would throw away the run that is being read.
            m_listsAgain = m_listsAgain || haveFilesChanged;
        } else if (!isSameWork || haveFilesChanged) {
            m_listsAgain = false;
            m_list.startInStages(
                [folder, how, notebook = Notebook(session().notebook().file().path())](
                    Progress& progress, const Job<RunListing>::Take& publish) {
                    return listRuns(folder, how, notebook, progress, publish);
                },
                [this](RunListing stage) { take(std::move(stage)); },
                [this](const Diagnostic& reason) {
                    m_message = Text::lines({Text::literal(reason.place()), reason.message()});
                    m_listedMethod.clear();
                    if (!isCancellation(reason))
                        m_listing = {};
                    showRuns();
                });
            m_message = {};
        }
    }
    showRuns();
}

void RunsPage::take(RunListing listing) {
    for (const Diagnostic& problem : listing.diagnostics)
        session().notebook().noteProblem(problem);
    // The first rows of a new search must not displace a whole list.
    if (m_list.isRunning() && listing.runs.size() < m_listing.runs.size())
        return;
    m_listing = std::move(listing);
    if (const auto pinned = session().notebook().notes()->pinnedAmong(m_listing.runs); pinned && !m_list.isRunning())
        session().desk().offerPinned(RunEntry(m_listing.runs[*pinned]));
    if (!m_list.isRunning() && std::exchange(m_listsAgain, false))
        listIfNeeded(true);
    else
        showRuns();
}

std::optional<std::size_t> RunsPage::chosenRow() const {
    const auto run = std::ranges::find(m_listing.runs, m_chosen, &RunEntry::key);
    return run != m_listing.runs.end() ? std::optional<std::size_t>(run - m_listing.runs.begin()) : std::nullopt;
}

std::optional<std::size_t> RunsPage::rowOf(const Profile* profile) const {
    std::optional<std::size_t> found;
    const QString selector = profile != nullptr ? runSelector(*profile) : QString();
    for (std::size_t row = 0; profile != nullptr && row < m_listing.runs.size(); ++row) {
        const RunEntry& run = m_listing.runs[row];
        if (run.id == profile->runs[profile->run].id &&
            (!found || (run.path == profile->path && run.selector == selector)))
            found = row;
    }
    return found;
}

void RunsPage::showRuns() {
    if (!isVisible())
        return;
    const RunEntries& runs = m_listing.runs;
    const OpenProfile& opened = session().opened();
    const auto candidate = rowOf(opened.stage().profile.get());
    QMap<QString, Text> roles;
    if (const auto baseline = rowOf(opened.baseline() ? &opened.baseline()->profile() : nullptr))
        roles[runs[*baseline].key()] = Text::tr("Baseline");
    if (candidate)
        roles[runs[*candidate].key()] = Text::list({roles.value(runs[*candidate].key()), Text::tr("Candidate")});
    if (!chosenRow() && candidate)
        m_chosen = runs[*candidate].key();

    const Trend trend = trendOf(runs);
    const RunNotes& notes = *session().notebook().notes();
    const auto* view = m_table->findChild<QTableView*>();
    const QPoint scrolled(view->horizontalScrollBar()->value(), view->verticalScrollBar()->value());
    m_table->setTable(runsTable(runs, trend, notes, roles));
    m_table->selectRow(chosenRow());
    view->horizontalScrollBar()->setValue(scrolled.x());
    view->verticalScrollBar()->setValue(scrolled.y());
    m_trend->setPicture(trendPicture(runs, trend, notes));
    m_trend->setWhyEmpty(
        runs.empty() || m_list.isRunning()
            ? Text()
            : Text::tr("No run here has steps. To record them, call the profiler's step() in your loop."));
    m_hint->setHint(!m_message.isEmpty()                 ? m_message
                    : m_listedFolder.isEmpty()           ? Text::tr("Choose the folder that your captures go into.")
                    : runs.empty() && m_list.isRunning() ? Text::tr("(loading…)")
                    : runs.empty() ? Text::tr("There is no capture here yet. New ones are listed as they arrive.")
                    : runs.size() == 1
                        ? Text::tr("This folder holds one run. If the others are beside it, go one level up.")
                        : Text());
    showChosen();
}

void RunsPage::showChosen() {
    const auto row = chosenRow();
    const RunEntry run = row ? m_listing.runs[*row] : RunEntry();
    for (QPushButton* button : m_needRun)
        button->setEnabled(run.canOpen());
    m_withPrevious->setEnabled(row && run.canOpen() && previousRun(m_listing.runs, *row));
    const auto pinned = session().notebook().notes()->pinnedAmong(m_listing.runs);
    m_pin->setChecked(pinned && m_listing.runs[*pinned].id == run.id);
    m_remark->setHint(row ? Text::lines({Text::literal(run.name), Text::literal(run.id), remarkOnRun(run)})
                          : Text::tr("Choose a run in the list."));
    m_editor->setRun(run.id);
}

void RunsPage::togglePin(const RunEntry& run) {
    const bool pins = m_pin->isChecked();
    const QStringList ids = idsOf(m_listing.runs);
    const bool isSaved =
        session().notebook().change([&](const Notebook& file) { pins ? file.pin(run.id) : file.unpin(ids); });
    OpenProfile& opened = session().opened();
    if (isSaved && pins)
        opened.openBaseline(run.path, run.selector);
    else if (isSaved && opened.baselineRun() == run.selector)
        opened.closeBaseline();
    showChosen();
}

void RunsPage::exportNotes() {
    // While the list grows, some of its runs would be left out.
    if (m_list.isRunning()) {
        m_message = Text::tr("Nothing was exported, since not all runs have been read yet.");
        showRuns();
        return;
    }
    const auto ids = m_listedFolder.isEmpty() ? std::nullopt : std::optional(idsOf(m_listing.runs));
    const QString path = askWhereToSave(this, QFileInfo(m_listedFolder).fileName() + "-notes", {"sqlite"});
    if (!path.isEmpty() && session().notebook().change([&](const Notebook& file) { exportNotebook(file, path, ids); }))
        m_message = Text::tr("Wrote %1").arg(QDir::toNativeSeparators(path));
    showRuns();
}

void RunsPage::importNotes() {
    const QString path = QFileDialog::getOpenFileName(this, shown(Text::tr("Import notes…")), m_listedFolder);
    ImportOutcome outcome;
    if (path.isEmpty() || !session().notebook().change([&](const Notebook& file) { outcome = file.importFrom(path); }))
        return;
    constexpr std::size_t mostShown = 3;
    std::vector<Text> lines{describeImport(outcome)};
    for (const Diagnostic& conflict : outcome.conflicts)
        if (lines.size() <= mostShown)
            lines.push_back(conflict.message());
    m_message = Text::lines(lines);
    showRuns();
}

std::vector<PageWidget::Export> RunsPage::exports() {
    return {resultExport(Text::tr("%1 as CSV…").arg(Text::tr("Runs")), "runs", csvFirst, [this] {
        return [folder = session().runFolder().path(), how = reading(),
                notebook = Notebook(session().notebook().file().path())](const JobInputs& in) {
            return runsResult(folder, listRuns(folder, how, notebook, *in.progress), *in.notes);
        };
    })};
}

QStringList RunsPage::command() const {
    const QString& folder = session().runFolder().path();
    return folder.isEmpty()
               ? QStringList()
               : QStringList{"runs", folder == samplePath ? "--sample" : folder} + readingOptions(session());
}

} // namespace npulens
