#include "widgets/state/job.h"

#include <QThread>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#endif

namespace npulens {
namespace {

Diagnostic cancellation() {
    return {.code = "cancelled", .cause = Text::tr("It was cancelled.")};
}

} // namespace

bool isCancellation(const Diagnostic& reason) {
    return reason.code == cancellation().code;
}

Jobs::Jobs() {
    // A page must not queue behind loads and exports, however few cores there are.
    m_pool.setMaxThreadCount(std::max(8, QThread::idealThreadCount()));
}

Jobs::~Jobs() {
    m_pool.waitForDone();
}

bool Jobs::isUpdatingViews() const {
    return std::ranges::any_of(m_running, [](const RunPtr& run) { return run->kind == JobKind::View; });
}

void Jobs::cancel(const Run& run) {
    const auto place = std::ranges::find(m_running, &run, [](const RunPtr& each) { return each.get(); });
    if (place == m_running.end())
        return;
    const RunPtr held = *place;
    drop(held);
    stop(held, cancellation());
    Q_EMIT changed();
}

void Jobs::start(const RunPtr& run, std::function<Delivery()> work) {
    run->age.start();
    m_running.push_back(run);
    ++m_unfinished;
    m_pool.start([this, run, work = std::move(work)] {
#ifdef Q_OS_LINUX
        // The work may take every core, and the window must come first. Linux applies this to the thread and its
        // helpers.
        setpriority(PRIO_PROCESS, 0, std::max(getpriority(PRIO_PROCESS, 0), 5));
#endif
        Delivery deliver;
        const auto fail = [&](const Diagnostic& reason) { deliver = [this, run, reason] { stop(run, reason); }; };
        try {
            run->progress.throwIfCancelled();
            deliver = work();
        } catch (const Cancelled&) {
            fail(cancellation());
        } catch (const Error& error) {
            fail(error.diagnostic());
        } catch (const std::exception& error) {
            fail({.cause = unexpectedFailure(error)});
        } catch (...) {
            fail({.cause = unexpectedFailure(std::bad_exception())});
        }
        QMetaObject::invokeMethod(this, [this, run, deliver = std::move(deliver)] {
            if (drop(run))
                deliver();
            --m_unfinished;
            Q_EMIT changed();
        });
    });
    Q_EMIT changed();
}

void Jobs::post(const RunPtr& run, Delivery deliver) {
    QMetaObject::invokeMethod(this, [this, run, deliver = std::move(deliver)] {
        if (isRunning(run))
            deliver();
    });
}

bool Jobs::isRunning(const RunPtr& run) const {
    return std::ranges::find(m_running, run) != m_running.end();
}

bool Jobs::drop(const RunPtr& run) {
    if (run)
        run->progress.cancel();
    return std::erase(m_running, run) > 0;
}

void Jobs::stop(const RunPtr& run, const Diagnostic& reason) {
    Q_EMIT stopped(run->kind);
    run->fail(reason);
}

} // namespace npulens
