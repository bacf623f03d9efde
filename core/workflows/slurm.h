#pragma once

#include "core/base/progress.h"

#include <QStringList>
#include <functional>
#include <vector>

namespace npulens {

/// What Slurm is asked to run. Paths are absolute, and every word reaches its program as it is.
struct SlurmOrder {
    std::int64_t tasks = 1;
    /// One task on each of that many nodes, in place of an array.
    bool isNodeLocal = false;
    QStringList task;
    /// When all tasks have ended, however they did. The last job fails if any of these does.
    std::vector<QStringList> afterwards;
    QString logFolder;
    QStringList sbatchOptions; ///< The user's.
};

struct SlurmJobs {
    QString tasks;
    QString last;
    bool isArray = true;
};

/// Throws Error with what sbatch said.
SlurmJobs submitToSlurm(const SlurmOrder& order);

/// Until the last job has ended. `onChange` is told how many tasks have. Throws Error and Cancelled; the jobs go on.
void waitForSlurm(const SlurmJobs& jobs, std::int64_t tasks, const Progress& progress,
                  const std::function<void(std::int64_t ended)>& onChange);

} // namespace npulens
