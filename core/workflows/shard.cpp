#include "core/workflows/shard.h"

#include "core/base/decimal.h"

namespace npulens {
namespace {

bool isPossibleShard(Shard shard) {
    return shard.index >= 0 && shard.index < shard.count && shard.count <= largestJob;
}

[[noreturn]] void refuseEnvironment(const QString& variable) {
    throw UsageError("wrong-usage", {},
                     Text::tr("%1 does not give this task's shard and the number of shards.").arg(variable),
                     Text::tr("Give the number of tasks with --shards N, or the shard itself with --shard I/N."));
}

class TaskVariables {
public:
    explicit TaskVariables(const QProcessEnvironment& variables) : m_variables(variables) {}

    bool has(const char* name) const { return !m_variables.value(name).isEmpty(); }
    std::int64_t number(const char* name, std::int64_t otherwise = -1) const {
        return has(name) ? parseInteger(m_variables.value(name).toStdString()).value_or(-1) : otherwise;
    }

    /// Its index in an array or an indexed job.
    Shard ofJob(std::optional<std::int64_t> count) const {
        if (has("SLURM_ARRAY_TASK_ID"))
            return checked("SLURM_ARRAY_TASK_ID", count ? Shard{number("SLURM_ARRAY_TASK_ID"), *count} : ofArray());
        if (has("JOB_COMPLETION_INDEX"))
            return checked("JOB_COMPLETION_INDEX", {number("JOB_COMPLETION_INDEX"), count.value_or(0)});
        return {};
    }

    /// Among the processes of one launch.
    Shard ofLaunch() const {
        // Under Slurm, mpirun's processes also inherit the variables of the daemon that srun started for them.
        if (has("OMPI_COMM_WORLD_RANK"))
            return checked("OMPI_COMM_WORLD_RANK", {number("OMPI_COMM_WORLD_RANK"), number("OMPI_COMM_WORLD_SIZE")});
        // A batch script has SLURM_PROCID and SLURM_NTASKS too, although it runs alone.
        const bool isBatchScript = has("SLURM_JOB_ID") && !has("SLURM_STEP_ID") && !has("SLURM_STEP_NUM_TASKS");
        if (has("SLURM_PROCID") && !isBatchScript)
            return checked("SLURM_PROCID",
                           {number("SLURM_PROCID"), number("SLURM_STEP_NUM_TASKS", number("SLURM_NTASKS", 1))});
        return {};
    }

private:
    Shard ofArray() const {
        const std::int64_t count = number("SLURM_ARRAY_TASK_COUNT");
        const std::int64_t first = number("SLURM_ARRAY_TASK_MIN", 0);
        const std::int64_t step = number("SLURM_ARRAY_TASK_STEP", 1);
        // In a list such as 1,3,8, a task cannot know its place.
        if (step < 1 || step > largestJob || count > largestJob ||
            (has("SLURM_ARRAY_TASK_MAX") && number("SLURM_ARRAY_TASK_MAX") - first != (count - 1) * step))
            refuseEnvironment("SLURM_ARRAY_TASK_ID");
        return {(number("SLURM_ARRAY_TASK_ID") - first) / step, count};
    }

    static Shard checked(const char* variable, Shard shard) {
        if (!isPossibleShard(shard))
            refuseEnvironment(variable);
        return shard;
    }

    const QProcessEnvironment& m_variables;
};

} // namespace

Shard parseShard(const QString& text) {
    const Shard shard{parseInteger(text.section('/', 0, 0).trimmed().toStdString()).value_or(-1),
                      parseInteger(text.section('/', 1).trimmed().toStdString()).value_or(0)};
    if (!isPossibleShard(shard))
        rejectValue("--shard", text, Text::tr("I/N with I from 0 to N-1, such as 0/8"));
    return shard;
}

Shard shardOfEnvironment(const QProcessEnvironment& variables, std::optional<std::int64_t> count) {
    const TaskVariables task(variables);
    const Shard job = task.ofJob(count);
    const Shard launch = task.ofLaunch();
    return {job.index * launch.count + launch.index, job.count * launch.count};
}

} // namespace npulens
