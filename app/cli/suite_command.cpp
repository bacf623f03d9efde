#include "app/cli/command.h"

#include "app/cli/gate_arguments.h"
#include "app/cli/profiles.h"
#include "core/io/files.h"
#include "core/workflows/suite_results.h"
#include <QDir>

namespace npulens {
namespace {

class SuiteCommand : public Command {
public:
    explicit SuiteCommand(Language language)
        : Command(language, "suite", Text::tr("List, plan and gate the cases of a model suite"),
                  {"list config.yaml --tp 2", "plan config.yaml --devices 8", "table config.yaml --format md",
                   "gate config.yaml --baseline ./baselines --candidate ./candidates"}) {}

    ExitStatus run() override {
        // This table is made for documents.
        if (m_action == &SuiteCommand::table)
            m_output.setDefault(Format::Markdown);
        if (m_action != &SuiteCommand::gateCases)
            m_output.prepare({m_file});
        return (this->*m_action)();
    }

private:
    using Action = ExitStatus (SuiteCommand::*)();

    Options addAction(const Options& suite, Action action, const char* name, const Text& help) {
        const Options options = suite.command(name, help, [this, action] { m_action = action; });
        options.examples(examples(name));
        m_output.declareFile(options);
        m_output.declareFormat(options);
        options.value(
            "FILE", {}, Text::tr("A test configuration of lmdeploy or mmdeploy"),
            [this](const QString& path) { m_file = path; }, action != &SuiteCommand::plan);
        if (action != &SuiteCommand::table) {
            options.value("--backend", "NAME", Text::tr("Only this backend; merged is lmdeploy's combined list"),
                          [this](const QString& backend) { m_backend = backend; });
            options.count("--tp", Text::tr("Only cases with this tensor-parallel size"),
                          [this](std::int64_t tp) { m_tp = tp; });
        }
        if (action == &SuiteCommand::table || action == &SuiteCommand::gateCases)
            options.list("--backends", Text::tr("The columns, such as tensorrt,ncnn"),
                         [this](const QStringList& names) { m_backends = names; });
        return options;
    }

    void declare(const Options& suite) override {
        addAction(suite, &SuiteCommand::list, "list", Text::tr("List the cases"));
        const Options planning = addAction(suite, &SuiteCommand::plan, "plan",
                                           Text::tr("Assign the cases to workers and devices, without running them"));
        planning.count("--devices", Text::tr("The number of devices"),
                       [this](std::int64_t count) { m_devices = count; });
        planning.value("--worker", "ID", Text::tr("Print only the devices of this worker, such as gw1, at --tp"),
                       [this](const QString& id) { m_worker = id; });
        planning.choice("--platform", {"ascend", "cuda"},
                        Text::tr("The platform whose environment variable selects the devices"),
                        [this](int index) { m_isCuda = index == 1; });
        addAction(suite, &SuiteCommand::table, "table", Text::tr("Write the table of models and backends"));
        const Options gating =
            addAction(suite, &SuiteCommand::gateCases, "gate", Text::tr("Gate the profile of each case"));
        for (const std::size_t side : {0, 1})
            gating.value(
                side == 0 ? "--baseline" : "--candidate", "DIR",
                Text::tr("The folder with a profile at BACKEND/CASE for each case"),
                [this, side](const QString& path) { m_folders[side] = path; }, true);
        m_gate.declare(gating);
        gating.openOptions(m_open);
    }

    ExitStatus list() { return writeTable("cases", caseTable(loadSuite(m_file).select(m_backend, m_tp))); }

    ExitStatus plan() {
        const QString variable = m_isCuda ? "CUDA_VISIBLE_DEVICES" : "ASCEND_RT_VISIBLE_DEVICES";
        if (m_worker)
            return writeDevices(*m_worker, variable);
        if (m_file.isEmpty() || m_devices == 0)
            lack(m_file.isEmpty() ? "FILE" : "--devices");
        return writeTable("cases", planTable(loadSuite(m_file).select(m_backend, m_tp), m_devices, variable));
    }

    ExitStatus writeDevices(const QString& worker, const QString& variable) const {
        const QString devices = devicesOfWorker(worker, std::max<std::int64_t>(m_tp, 1));
        if (m_devices > 0 && devices.section(',', -1).toLongLong() >= m_devices)
            throw UsageError(
                "wrong-usage", {},
                Text::tr("%1 would get the devices %2, but there are %3.").arg(worker).arg(devices).arg(m_devices), {});
        const QString line = devices.isEmpty() ? QString() : variable + '=' + devices;
        if (m_output.format() == Format::Json)
            m_output.write(Result{.json = [&] { return Value::Record{{"devices", devices}, {"environment", line}}; }});
        else
            m_output.write(writingOf(line.isEmpty() ? QByteArray() : line.toUtf8() + '\n'));
        return Done;
    }

    ExitStatus table() {
        const Suite suite = loadSuite(m_file);
        std::vector<SuiteCase> cases = suite.cases;
        cases.insert(cases.end(), suite.merged.begin(), suite.merged.end());
        return writeTable("models", suiteGrid(suite, cases, columnsOf(suite), [](std::optional<std::size_t> index) {
                              return QString(index ? "Y" : "N");
                          }));
    }

    ExitStatus gateCases() {
        const GateOptions options =
            m_gate.begin(m_output, QStringList{m_file, m_folders[0], m_folders[1]} + m_open.rules, m_language);
        // Personal rules never change a gate.
        const AdviceSettings settings{loadRules(m_open.rules, m_open.skippedRules), m_open.cannVersion};
        const Suite suite = loadSuite(m_file);
        for (const QString& folder : m_folders)
            if (!QFileInfo(folder).isDir())
                throw missingPath(folder + '/', {});
        std::vector<SuiteCase> cases = suite.select(m_backends.contains("merged") ? "merged" : m_backend, m_tp);
        const QStringList columns = m_backend.isEmpty() ? columnsOf(suite, cases) : QStringList{m_backend};
        std::erase_if(cases, [&columns](const SuiteCase& each) { return !columns.contains(each.backend); });

        SuiteVerdict verdict{{options.standard.name}};
        for (const SuiteCase& each : cases) {
            progress().restart();
            const ProgressBar bar(progress(), m_language);
            verdict.outcomes.push_back(
                gateCase(each, m_folders, m_open.load, {.steps = m_open.steps}, options, settings, progress()));
            addOutcome(each, verdict.outcomes.back(), verdict.all);
        }
        printDiagnostics(verdict.all.diagnostics, m_language);
        write(suiteResult(suite, cases, columns, verdict));
        return m_gate.conclude(verdict.all, m_output, m_language);
    }

    /// With a column for the backend of each of `cases` too, so that none goes ungated.
    QStringList columnsOf(const Suite& suite, const std::vector<SuiteCase>& cases = {}) const {
        for (const QString& backend : m_backends)
            suite.requireBackend(backend);
        QStringList columns = m_backends.isEmpty() ? suite.columns : m_backends;
        if (m_backends.isEmpty())
            for (const SuiteCase& each : cases)
                columns << each.backend;
        columns.removeDuplicates();
        return columns;
    }

    void write(const Result& result) const {
        if (!m_output.path().isEmpty())
            createFolder(QFileInfo(m_output.path()).absolutePath());
        m_output.write(result);
    }

    /// As text it stands bare, ready to be pasted.
    ExitStatus writeTable(const QString& name, const Table& table) const {
        Result result{.title = Text::literal(QFileInfo(m_file).fileName()), .sections = {sectionOf(name, table)}};
        if (m_output.format() != Format::Html)
            result = result.onlyTable(name);
        result.json = [tables = result.tables()] { return tables; };
        write(result);
        return Done;
    }

    Action m_action = nullptr;
    QString m_file;
    QString m_backend;
    QStringList m_backends;
    std::int64_t m_tp = 0;
    std::int64_t m_devices = 0;
    std::optional<QString> m_worker;
    bool m_isCuda = false;
    std::array<QString, 2> m_folders;
    GateArguments m_gate;
};

} // namespace

std::unique_ptr<Command> suiteCommand(Language language) {
    return std::make_unique<SuiteCommand>(language);
}

} // namespace npulens
