#include "app/cli/command.h"

#include "app/cli/profiles.h"
#include "core/advisor/rules/under_rules.h"
#include "core/io/files.h"
#include "core/render/table_writers.h"
#include "core/workflows/make_digests.h"
#include "core/workflows/reading_words.h"
#include "core/workflows/shard.h"
#include "core/workflows/slurm.h"

#include <QCoreApplication>
#include <QDateTime>

#include <iostream>

namespace npulens {
namespace {

class DigestCommand : public Command {
public:
    explicit DigestCommand(Language language)
        : Command(language, "digest", Text::tr("Store each rank's data in a small file that opens anywhere"),
                  {"./profile -o digests", "./profile -o digests --shard 0/2",
                   "./profile -o digests --slurm 32 --partition=cpu --time=30"},
                  {Format::Table, Format::Json, Format::Csv}) {}

    ExitStatus run() override {
        requireFittingOptions();
        m_output.prepare({});
        if (m_checks)
            return check(m_open.path);
        m_order.path = m_open.path;
        m_order.load = underRules(m_open.load, loadRules(withUserRules(m_open.rules), m_open.skippedRules));
        if (m_slurmTasks > 0)
            return runUnderSlurm();
        m_order.shard = m_shard ? *m_shard : shardOfEnvironment(QProcessEnvironment::systemEnvironment(), m_shards);
        show(withBar([this] { return makeDigests(m_order, progress()); }));
        return Done;
    }

private:
    void declare(const Options& options) override {
        options.profile("PATH", m_open);
        options.value("-o,--output", "DIR", Text::tr("The folder for the digests"),
                      [this](const QString& folder) { m_order.folder = folder; });
        options.value(
            "--shard", "I/N",
            Text::tr("Process only shard I of N, from 0; by default taken from Slurm, Open MPI or Kubernetes"),
            [this](const QString& text) { m_shard = parseShard(text); });
        options.count("--shards", Text::tr("The number of tasks, if the environment gives only an index"),
                      [this](std::int64_t count) { m_shards = count; });
        options.flag("--node-local", Text::tr("PATH is on each node's local disk, with one task per node"),
                     [this] { m_order.isNodeLocal = true; });
        options.count("--slurm", Text::tr("Submit N tasks and a report job to Slurm. Further options go to sbatch"),
                      [this](std::int64_t tasks) { m_slurmTasks = tasks; });
        options.flag("--no-wait", Text::tr("With --slurm, exit as soon as the jobs are submitted"),
                     [this] { m_waits = false; });
        options.flag("--planned", Text::tr("Take the ranks from the folder's index, as the tasks of --slurm do"),
                     [this] { m_order.isPlanned = true; });
        options.flag("--check", Text::tr("Check that the digests in PATH are complete, and write nothing"),
                     [this] { m_checks = true; });
        m_output.declareFormat(options);
        options.openOptions(m_open);
        options.rest([this](const QStringList& words) { m_sbatchOptions = words; });
    }

    void requireFittingOptions() const {
        const auto refuse = [](const Text& cause) {
            throw UsageError("wrong-usage", {}, cause, Text::tr("See %1 --help.").arg(QString("npulens-cli digest")));
        };
        if (m_slurmTasks == 0 && !m_sbatchOptions.isEmpty())
            refuse(Text::tr("\"%1\" is not understood.").arg(m_sbatchOptions.front()));
        if (m_open.path.isEmpty())
            lack("PATH");
        if (m_order.folder.isEmpty() && !m_checks)
            lack("-o DIR");
        if (!m_open.steps.empty() || !m_open.load.ranks.empty())
            refuse(Text::tr("Digests hold every rank and step. Choose among them when you open the digests."));
        if (m_slurmTasks > 0 && (m_shard || m_shards || m_checks))
            refuse(Text::tr("--slurm assigns the shards and checks the digests by itself."));
    }

    Result withBar(const std::function<Result()>& work) const {
        progress().restart();
        const ProgressBar bar(progress(), m_language);
        return work();
    }

    void show(const Result& result) const {
        printDiagnostics(result.diagnostics, m_language);
        m_output.write(result);
    }

    void tell(const Text& news) const { std::cerr << printable(news.in(m_language)).toStdString() << '\n'; }

    ExitStatus check(const QString& folder) const {
        const Result result = withBar([&folder] { return checkDigests(folder, progress()); });
        show(result);
        return isPartial(result.diagnostics) ? BadInputOrOutput : Done;
    }

    ExitStatus runUnderSlurm() {
        QStringList common = readingWords(m_open.load, m_open.cannVersion) << "--lang=" + languageCode(m_language);
        for (const QString& path : std::as_const(m_open.rules))
            common << "--rules=" + QFileInfo(path).absoluteFilePath();
        for (const QString& path : std::as_const(m_open.skippedRules))
            common << "--skip-rules=" + QFileInfo(path).absoluteFilePath();
        const QString program = qEnvironmentVariable("NPULENS_LAUNCHER", QCoreApplication::applicationFilePath());
        const QString folder = QDir::cleanPath(QFileInfo(m_order.folder).absoluteFilePath());
        const QString report = folder + "/report.html";
        SlurmOrder order{.tasks = m_slurmTasks,
                         .isNodeLocal = m_order.isNodeLocal,
                         .task = QStringList{program, "digest", QFileInfo(m_open.path).absoluteFilePath(), "-o", folder,
                                             m_order.isNodeLocal ? "--node-local" : "--planned"} +
                                 common,
                         .afterwards = {{program, "digest", "--check", folder, "--lang=" + languageCode(m_language)},
                                        QStringList{program, "report", folder, "-o", report} + common},
                         .logFolder = folder + "/logs",
                         .sbatchOptions = m_sbatchOptions};
        if (!m_open.load.run.isEmpty() && m_order.isNodeLocal)
            order.task << "--run=" + m_open.load.run;
        // The login node cannot see the nodes' own disks.
        if (!m_order.isNodeLocal)
            order.tasks = std::clamp<std::int64_t>(planDigests(m_order, progress()), 1, order.tasks);
        createFolder(order.logFolder);
        const QDateTime earlierReport = QFileInfo(report).lastModified();
        const SlurmJobs jobs = submitToSlurm(order);
        tell(Text::tr("Submitted job %1 with %2 tasks, and job %3 for the report. They keep running if you stop this "
                      "command. Their logs are in %4.")
                 .arg(jobs.tasks)
                 .arg(order.tasks)
                 .arg(jobs.last)
                 .arg(order.logFolder));
        if (!m_waits)
            return Done;
        waitForSlurm(jobs, order.tasks, progress(), [&](std::int64_t ended) {
            tell(Text::tr("Tasks finished: %1 of %2").arg(ended).arg(order.tasks));
        });
        const ExitStatus status = check(m_order.folder);
        if (!QFile::exists(report) || QFileInfo(report).lastModified() == earlierReport)
            throw Error("slurm-failed", report, Text::tr("Job %1 wrote no report.").arg(jobs.last),
                        Text::tr("See its log in %1.").arg(order.logFolder));
        announceFile(report, m_language);
        return status;
    }

    DigestOrder m_order;
    std::optional<Shard> m_shard;
    std::optional<std::int64_t> m_shards;
    std::int64_t m_slurmTasks = 0;
    QStringList m_sbatchOptions;
    bool m_waits = true;
    bool m_checks = false;
};

} // namespace

std::unique_ptr<Command> digestCommand(Language language) {
    return std::make_unique<DigestCommand>(language);
}

} // namespace npulens
