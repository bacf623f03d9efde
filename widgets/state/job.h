#pragma once

#include "core/base/diagnostic.h"
#include "core/base/progress.h"

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>

#include <functional>
#include <memory>

namespace npulens {

enum class JobKind {
    Task,       ///< The user asked for it, so the status bar shows it at once.
    View,       ///< What is in view is out of date until it ends.
    Background, ///< It adds to what is in view.
};

/// Whether a job ended because the user cancelled it.
bool isCancellation(const Diagnostic& reason);

/// The threads of a window's jobs, and the list of those that run. It outlives each Job, and waits for their threads.
class Jobs : public QObject {
    Q_OBJECT

public:
    /// One start of a Job. Its thread touches only `progress`.
    struct Run {
        JobKind kind = JobKind::Task;
        Text title;
        std::function<void(const Diagnostic&)> fail;
        Progress progress;
        QElapsedTimer age;
    };
    using RunPtr = std::shared_ptr<Run>;

    Jobs();
    ~Jobs() override;

    /// Whether all work has ended, the dropped included, and every result has been handed over.
    bool isIdle() const { return m_unfinished == 0; }
    bool isUpdatingViews() const;
    /// Those whose result is still wanted, the oldest first.
    const std::vector<RunPtr>& running() const { return m_running; }
    /// Its owner is told, as of a failure.
    void cancel(const Run& run);

Q_SIGNALS:
    /// A job has started or ended.
    void changed();
    /// A job of that kind failed or was cancelled.
    void stopped(npulens::JobKind kind);

private:
    template <typename T>
    friend class Job;
    using Delivery = std::function<void()>;

    /// What `work` returns is called on the GUI thread.
    void start(const RunPtr& run, std::function<Delivery()> work);
    /// From the run's thread.
    void post(const RunPtr& run, Delivery deliver);
    bool isRunning(const RunPtr& run) const;
    /// Whether it was running.
    bool drop(const RunPtr& run);
    void stop(const RunPtr& run, const Diagnostic& reason);

    std::vector<RunPtr> m_running;
    int m_unfinished = 0;
    QThreadPool m_pool;
};

/// Runs one piece of work at a time off the GUI thread. Work holds values and shared pointers, never a widget or the
/// Session, since it may outlive them. The other functions are called on the GUI thread, and never once the work has
/// been replaced or dropped, or the Job is gone.
template <typename T>
class Job {
public:
    using Take = std::function<void(T)>;
    /// For any exception, and for the user's Cancel.
    using Fail = std::function<void(const Diagnostic&)>;

    /// Without a title the status bar leaves it out, so that it cannot be cancelled.
    Job(Jobs& jobs, JobKind kind, Text title) : m_jobs(jobs), m_kind(kind), m_title(std::move(title)) {}
    ~Job() { drop(); }
    Q_DISABLE_COPY_MOVE(Job)

    void start(std::function<T(Progress&)> work, Take take, Fail fail) {
        startInStages([work = std::move(work)](Progress& progress, const Take&) { return work(progress); },
                      std::move(take), std::move(fail));
    }

    /// `take` gets each stage that the work publishes, and last what it returns.
    void startInStages(std::function<T(Progress&, const Take& publish)> work, Take take, Fail fail) {
        drop();
        m_run = std::make_shared<Jobs::Run>();
        m_run->kind = m_kind;
        m_run->title = m_title;
        m_run->fail = std::move(fail);
        m_jobs.start(m_run, [&jobs = m_jobs, run = m_run, work = std::move(work), take = std::move(take)] {
            const auto delivery = [&take](T result) -> Jobs::Delivery {
                return [take, held = std::make_shared<T>(std::move(result))] { take(std::move(*held)); };
            };
            return delivery(work(run->progress, [&](T stage) { jobs.post(run, delivery(std::move(stage))); }));
        });
    }

    /// Cancels the work, and tells nobody.
    void drop() { m_jobs.drop(std::exchange(m_run, nullptr)); }
    bool isRunning() const { return m_jobs.isRunning(m_run); }

private:
    Jobs& m_jobs;
    JobKind m_kind;
    Text m_title;
    Jobs::RunPtr m_run;
};

} // namespace npulens
