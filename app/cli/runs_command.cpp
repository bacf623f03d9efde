#include "app/cli/command.h"

#include "app/cli/profiles.h"
#include "core/import/discover/discovery.h"
#include "core/runs/runs_result.h"
#include "core/workflows/notebook_use.h"

namespace npulens {
namespace {

class RunsCommand : public Command {
public:
    explicit RunsCommand(Language language)
        : Command(language, "runs", Text::tr("List the runs in a folder, and label, note or pin them"),
                  {"./profile", "./profile --label fused-loss --note \"Cross-entropy in one kernel\" --pin",
                   "./profile --export notes.sqlite"}) {}

    ExitStatus run() override {
        const bool annotates = m_label || m_note || m_pins;
        if (m_open.path.isEmpty() && (annotates || m_unpins || (!m_import && !m_export)))
            lack("PATH");
        if (m_pins && m_unpins)
            throw UsageError("wrong-usage", {}, Text::tr("--pin and --unpin cannot be used together."), {});
        m_output.prepare(QStringList{m_open.path, m_notebook.path(), m_import.value_or(QString())} + m_open.rules);
        if (m_import)
            importNotes(*m_import);
        if (m_open.path.isEmpty()) {
            exportNotes({});
            return Done;
        }

        RunListing listing = list();
        Diagnostics repeated;
        const auto notes = [&] {
            return notesOrNone(listing.diagnostics.empty() ? listing.diagnostics : repeated, m_notebook);
        };
        const RunEntry* chosen = annotates || !m_open.load.run.isEmpty()
                                     ? &requireRun(listing.runs, m_open.load.run, notes(), m_open.path)
                                     : nullptr;
        const QString id = chosen != nullptr ? chosen->id : QString();
        if (m_label || m_note)
            m_notebook.annotate(id, m_label, m_note);
        if (m_unpins)
            m_notebook.unpin(idsOf(listing.runs));
        if (m_pins)
            m_notebook.pin(id);
        exportNotes(idsOf(listing.runs));

        const RunNotes written = notes();
        const Result result = runsResult(m_open.path, listing, written);
        printDiagnostics(result.diagnostics, m_language);
        m_output.write(result);
        return Done;
    }

private:
    void declare(const Options& options) override {
        options.profile("PATH", m_open);
        m_output.declareFile(options);
        m_output.declareFormat(options);
        m_output.declareTable(options);
        m_output.declareTop(options);
        const auto into = [](std::optional<QString>& member) {
            return [&member](const QString& text) { member = text; };
        };
        options.value("--label", "TEXT", Text::tr("Label the run that --run names, by default the newest"),
                      into(m_label));
        options.value("--note", "TEXT", Text::tr("Replace its note"), into(m_note));
        options.flag("--pin", Text::tr("Pin it as the folder's baseline"), [this] { m_pins = true; });
        options.flag("--unpin", Text::tr("Unpin the folder's baseline"), [this] { m_unpins = true; });
        options.value("--export", "FILE",
                      Text::tr("Export the labels, notes and pins of these runs, or of all runs without PATH"),
                      into(m_export));
        options.value("--import", "FILE", Text::tr("Merge an exported notebook into yours"), into(m_import));
        options.openOptions(m_open);
    }

    RunListing list() const {
        const RunReading reading{m_open.load,
                                 std::make_shared<const AdviceSettings>(AdviceSettings{
                                     loadRules(withUserRules(m_open.rules), m_open.skippedRules), m_open.cannVersion}),
                                 {m_open.load.ranks, m_open.steps}};
        const ProgressBar bar(progress(), m_language);
        RunListing listing = listRuns(m_open.path, reading, m_notebook, progress());
        if (listing.runs.empty())
            throw Error(explainEmptyCapture({m_open.path}));
        return listing;
    }

    void importNotes(const QString& path) const {
        const ImportOutcome outcome = m_notebook.importFrom(path);
        printDiagnostics(outcome.conflicts, m_language);
        printDiagnostic({.file = path, .cause = describeImport(outcome)}, Text::tr("note"), m_language);
    }

    void exportNotes(const std::optional<QStringList>& ids) const {
        if (!m_export)
            return;
        if (m_export->isEmpty())
            rejectValue("--export", {}, Text::tr("a path"));
        exportNotebook(m_notebook, *m_export, ids);
        announceFile(*m_export, m_language);
    }

    Notebook m_notebook;
    std::optional<QString> m_label;
    std::optional<QString> m_note;
    std::optional<QString> m_export;
    std::optional<QString> m_import;
    bool m_pins = false;
    bool m_unpins = false;
};

} // namespace

std::unique_ptr<Command> runsCommand(Language language) {
    return std::make_unique<RunsCommand>(language);
}

} // namespace npulens
