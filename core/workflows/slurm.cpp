#include "core/workflows/slurm.h"

#include "core/base/diagnostic.h"
#include "core/base/system_cause.h"
#include "core/io/outer_environment.h"

#include <QProcess>
#include <QRegularExpression>
#include <QThread>

namespace npulens {
namespace {

QString scriptLine(const QStringList& words) {
    QStringList quoted;
    for (QString word : words)
        quoted << '\'' + word.replace('\'', R"('\'')") + '\'';
    return quoted.join(' ');
}

/// Its standard output. Throws Error.
QString askSlurm(const QString& program, const QStringList& arguments, const QString& input = {}) {
    QProcess process;
    process.setProcessEnvironment(outerEnvironment());
    process.start(program, arguments);
    if (!process.waitForStarted(-1))
        throw Error("no-slurm", {}, Text::tr("%1 cannot be started (%2).").arg(program).arg(systemCause(process)),
                    Text::tr("Run this on a login node of the cluster, or leave out --slurm."));
    process.write(input.toLocal8Bit());
    process.closeWriteChannel();
    process.waitForFinished(-1);
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        const QString complaint = QString::fromLocal8Bit(process.readAllStandardError()).simplified();
        const Text silence = process.exitStatus() == QProcess::NormalExit
                                 ? Text::tr("it ended with status %1 and no message.").arg(process.exitCode())
                                 : Text::tr("it crashed or was killed.");
        throw Error(
            "slurm-failed", {},
            Text::tr("%1 failed: %2").arg(program).arg(complaint.isEmpty() ? silence : Text::literal(complaint)), {});
    }
    return QString::fromLocal8Bit(process.readAllStandardOutput());
}

/// The user's options come between those that they may change and those that they may not.
QString submitScript(const SlurmOrder& order, const QString& name, const QStringList& fixed, const QString& script) {
    // Slurm would take a % in the folder's name for a pattern.
    const QString log = QString(order.logFolder).replace('%', "%%") + '/' + name + "-%j.log";
    const QString answer = askSlurm("sbatch",
                                    QStringList{"--job-name=npulens-" + name, "--output=" + log} + order.sbatchOptions +
                                        fixed + QStringList{"--parsable"},
                                    "#!/bin/sh\nset -u\n" + script + '\n');
    static const QRegularExpression id(R"(^(\d+)(;.*)?$)", QRegularExpression::MultilineOption);
    const auto match = id.match(answer);
    if (!match.hasMatch())
        throw Error("slurm-failed", {}, Text::tr("sbatch returned no job id."), Text::tr("Check its options."));
    return match.captured(1);
}

} // namespace

SlurmJobs submitToSlurm(const SlurmOrder& order) {
    const QString count = QString::number(order.tasks);
    SlurmJobs jobs{.isArray = !order.isNodeLocal};
    jobs.tasks =
        order.isNodeLocal
            ? submitScript(order, "digest", {"--nodes=" + count, "--ntasks=" + count, "--ntasks-per-node=1"},
                           "exec srun " + scriptLine(order.task))
            : submitScript(order, "digest", {"--array=0-" + QString::number(order.tasks - 1)},
                           "exec " + scriptLine(order.task) + " --shard \"$SLURM_ARRAY_TASK_ID/" + count + '"');
    QString script = "status=0\n";
    for (const QStringList& command : order.afterwards)
        script += scriptLine(command) + " || status=$?\n";
    SlurmOrder last = order;
    // A list of the captures' nodes would ask for them all.
    for (qsizetype index = 0; index < last.sbatchOptions.size(); ++index) {
        const QString option = last.sbatchOptions[index];
        if (option.startsWith("-w") || option.startsWith("--nodelist")) {
            const bool hasValueApart = option == "-w" || option == "--nodelist";
            last.sbatchOptions.remove(index,
                                      std::min<qsizetype>(hasValueApart ? 2 : 1, last.sbatchOptions.size() - index));
            --index;
        }
    }
    try {
        jobs.last = submitScript(last, "report", {"--dependency=afterany:" + jobs.tasks, "--nodes=1", "--ntasks=1"},
                                 script + "exit $status");
    } catch (const Error&) {
        askSlurm("scancel", {jobs.tasks});
        throw;
    }
    return jobs;
}

void waitForSlurm(const SlurmJobs& jobs, std::int64_t tasks, const Progress& progress,
                  const std::function<void(std::int64_t)>& onChange) {
    constexpr int mostFailuresInARow = 5;
    constexpr int longestPause = 100;
    std::int64_t ended = 0;
    int failures = 0;
    // In tenths of a second. It grows, so that a long wait does not burden the controller.
    for (int pause = 3;; pause = std::min(pause + 1 + pause / 8, longestPause)) {
        for (int tenth = 0; tenth < pause; ++tenth) {
            progress.throwIfCancelled();
            QThread::msleep(100);
        }
        QStringList queued;
        try {
            // Asked for a job that it has forgotten, squeue would fail.
            queued = askSlurm("squeue", {"--me", "--noheader", "--array", "--format=%F"}).simplified().split(' ');
            failures = 0;
        } catch (const Error&) {
            if (++failures == mostFailuresInARow)
                throw;
            continue;
        }
        // A job with a task on each node is one line.
        const std::int64_t left = queued.count(jobs.tasks) * (jobs.isArray ? 1 : tasks);
        if (tasks - left > ended)
            onChange(ended = tasks - left);
        if (!queued.contains(jobs.tasks) && !queued.contains(jobs.last))
            return;
    }
}

} // namespace npulens
