#include "app/cli/profile_command.h"

#include "core/base/format.h"
#include "core/workflows/notebook_use.h"
#include "core/workflows/report/make_report.h"

namespace npulens {
namespace {

class ReportCommand : public ProfileCommand {
public:
    explicit ReportCommand(Language language)
        : ProfileCommand(language, "report",
                         Text::tr("Write the report as one HTML file, or as a workbook with -o FILE.xlsx"),
                         {"./profile -o report.html", "./profile -o report.xlsx --lang zh",
                          "./after --baseline ./before --label fused --both-languages -o report.html"},
                         reportFormats) {}

    ExitStatus run() override {
        const bool hasBaseline = !m_sides.paths().front().isEmpty();
        const bool isWorkbook = m_output.format() == Format::Xlsx;
        const bool describesBaseline =
            m_baselineRun.label || m_baselineRun.note || m_report.tokens[0] || m_report.tokens[1];
        if (isWorkbook && (hasBaseline || describesBaseline || m_report.needsPage() || m_run.label || m_run.note))
            refuseWorkbook(m_output.path());
        if (!hasBaseline && m_sides.choosesPartOfASide())
            lack("--baseline");

        Context context = hasBaseline ? openBoth() : open(Reading::AllRanks);
        const SourceLocator locator(context.profile(), m_sourceFolders);
        const SourceLocator* sources = m_includesSource ? &locator : nullptr;
        if (isWorkbook) {
            context.purpose = Purpose::Workbook;
            m_output.write(runReport(context, m_includesSource), sources);
            return Done;
        }
        consultNotebook(context);
        if (describesBaseline && !m_report.baseline)
            lack("--baseline");
        Report report = makeReport(context, settings(), m_report, m_includesSource);
        if (report.comparison)
            printDiagnostics(report.comparison->diagnostics, m_language);
        const QByteArray page = renderReport(std::move(report), m_output.renderOptions(sources));
        m_output.write([&page](const Sink& sink) { sink(page); });
        return Done;
    }

private:
    /// What is not given comes from the notebook.
    struct GivenRemarks {
        std::optional<QString> label;
        std::optional<QString> note;

        RunRemarks over(const RunNote& written) const {
            return {label.value_or(written.label), note.value_or(written.note)};
        }
    };

    void consultNotebook(const Context& context) {
        Diagnostics problems;
        const RunNotes notes = notesOrNone(problems);
        m_report.run = m_run.over(notes.of(context.profile()));
        if (const QString pinned = pinnedBaselineOf(context.profile(), notes);
            !pinned.isEmpty() && !m_report.baseline && m_takesPinnedBaseline)
            openPinned(pinned, context.filter, problems);
        printDiagnostics(problems, m_language);
        if (m_report.baseline)
            m_report.baselineRun = m_baselineRun.over(notes.of(m_report.baseline->profile()));
    }

    /// Nobody asked for it on this line, so a fault of its own costs only the comparison.
    void openPinned(const QString& run, const Filter& filter, Diagnostics& problems) {
        OpenArguments pinned = m_open;
        pinned.load.run = run;
        // Its steps may have other numbers.
        pinned.steps.clear();
        try {
            m_report.baseline = openDataset(pinned, Reading::AllRanks, settings(), m_language);
        } catch (const Error& error) {
            problems.push_back({"pinned-baseline", Diagnostic::Level::Warning, m_open.path,
                                Text::sentences({Text::tr("The report holds no comparison with the pinned run."),
                                                 error.diagnostic().cause}),
                                Text::tr("Pin another run, or give --baseline or --no-baseline.")});
            return;
        }
        m_report.baselineFilter.ranks = filter.ranks;
        m_output.protect(m_report.baseline->profile().files());
    }

    Context openBoth() {
        if (m_open.path.isEmpty())
            lack("PATH");
        m_sides.setCandidatePath(m_open.path);
        m_output.prepare(m_sides.paths() + m_open.rules);
        const std::array<Side, 2> sides = m_sides.open(m_open, Reading::AllRanks, settings(), m_language);
        m_output.protect(m_sides.files());
        m_report.baseline = m_sides.data(0);
        m_report.baselineFilter = sides[0].filter;
        return makeContext(m_sides.data(1), sides[1].filter, settings(), progress());
    }

    void declare(const Options& options) override {
        options.profile("PATH", m_open);
        m_output.declareFile(options, true);
        m_output.declareFormat(options);
        options.openOptions(m_open);
        options.flag("--include-source", Text::tr("Include the source lines of your Python files around each place"),
                     [this] { m_includesSource = true; });
        options.repeatable("--source-root", "DIR", Text::tr("Where to look for Python files from another machine"),
                           [this](const QString& folder) { m_sourceFolders << folder; });
        declareHandover(options);
        declareTimeline(options);
    }

    void declareHandover(const Options& options) {
        const auto words = [&options](const char* name, const Text& help, std::optional<QString>& into) {
            options.value(name, "TEXT", help, [&into](const QString& text) { into = text; });
        };
        m_sides.declareBaseline(options);
        options.flag("--no-baseline", Text::tr("Leave out the comparison with the run that is pinned in PATH"),
                     [this] { m_takesPinnedBaseline = false; });
        declareTokens(options, m_report.tokens);
        words("--label", Text::tr("A name for this run"), m_run.label);
        words("--run-note", Text::tr("A note on this run"), m_run.note);
        words("--baseline-label", Text::tr("A name for the baseline"), m_baselineRun.label);
        words("--baseline-note", Text::tr("A note on the baseline"), m_baselineRun.note);
        options.repeatable("--note", "TEXT", Text::tr("A paragraph of your own, at the top of the report"),
                           [this](const QString& text) { m_report.notes += text + "\n\n"; });
        options.repeatable("--finding", "IDS",
                           Text::tr("Show only these findings, or none; the report counts the rest"),
                           [this](const QString& ids) {
                               m_report.findings = m_report.findings.value_or(QStringList()) + ids.split(',');
                               m_report.findings->removeAll("none");
                           });
        options.flag("--both-languages", Text::tr("Include English and Chinese, with a switch"),
                     [this] { m_report.hasBothLanguages = true; });
    }

    void declareTimeline(const Options& options) {
        options.value("--timeline-rank", "LIST", Text::tr("The ranks for the timeline; by default the most relevant"),
                      [this](const QString& list) {
                          const auto ranks = parseRanges(list);
                          if (!ranks || ranks->empty())
                              rejectValue("--timeline-rank", list, Text::tr("at most 100,000 numbers, such as 0,2-5"));
                          m_report.timeline.ranks = *ranks;
                      });
        options.value("--timeline-step", "N", Text::tr("The step for the timeline; by default a typical one"),
                      [this](const QString& text) {
                          bool isNumber = false;
                          m_report.timeline.step = text.toUInt(&isNumber);
                          if (!isNumber)
                              rejectValue("--timeline-step", text, Text::tr("a step number"));
                      });
        options.value("--max-mb", "N", Text::tr("The report's size limit in MB; by default 10"),
                      [this](const QString& text) {
                          m_report.megabytes = text.toInt();
                          if (m_report.megabytes < 1 || m_report.megabytes > 200)
                              rejectValue("--max-mb", text, Text::tr("a whole number from 1 to 200"));
                      });
    }

    bool m_includesSource = false;
    QStringList m_sourceFolders;
    SideArguments m_sides;
    ReportOptions m_report;
    GivenRemarks m_run;
    GivenRemarks m_baselineRun;
    bool m_takesPinnedBaseline = true;
};

} // namespace

std::unique_ptr<Command> reportCommand(Language language) {
    return std::make_unique<ReportCommand>(language);
}

} // namespace npulens
