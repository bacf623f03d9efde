#include "widgets/state/run_folder.h"

#include "core/import/assemble/run_choice.h"

#include <QDir>

namespace npulens {

RunFolder::RunFolder(OpenProfile& opened, OpenNotebook& notebook)
    : m_opened(opened), m_notebook(notebook), m_look(m_jobs, JobKind::Background, {}) {
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &RunFolder::look);
    connect(&opened, &OpenProfile::loadStateChanged, this, &RunFolder::followProfile);
}

/// At once, so that the list need not wait for the load, and is there for a folder that does not open.
void RunFolder::followProfile() {
    const ProfilePtr& shown = m_opened.stage().profile;
    const QString requested = shown && !m_opened.isLoading() ? shown->path : m_opened.requestedPath();
    if (requested.isEmpty() && !m_followed.isEmpty())
        setPath({});
    const QString whole = requested.isEmpty() ? requested : QDir::cleanPath(QFileInfo(requested).absoluteFilePath());
    if (std::exchange(m_followed, whole) == whole || whole.isEmpty())
        return;
    if (m_path.isEmpty() || !(whole + '/').startsWith(m_path + '/'))
        setPath(whole);
}

void RunFolder::setPath(const QString& path) {
    const QString whole = path.isEmpty() ? path : QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    if (std::exchange(m_path, whole) == whole)
        return;
    m_look.drop();
    m_watch = nullptr;
    m_timer.start(m_pause);
    Q_EMIT pathChanged();
}

void RunFolder::setPause(std::chrono::milliseconds pause) {
    m_pause = pause;
    if (m_timer.isActive())
        m_timer.start(pause);
}

void RunFolder::look() {
    if (m_path.isEmpty())
        return;
    m_notebook.reload();
    if (m_opened.isLoading() || m_path == samplePath) {
        m_timer.start(m_pause);
        return;
    }
    if (!m_watch) {
        std::optional<QSet<QString>> known;
        if (const ProfilePtr& profile = m_opened.stage().profile; profile && profile->path == m_path) {
            known.emplace();
            for (const RunSummary& run : profile->runs)
                known->insert(run.id);
        }
        m_watch = std::make_shared<RunWatch>(m_path, known);
    }
    QElapsedTimer clock;
    clock.start();
    // A large or slow folder is looked at less often.
    const auto lookAgain = [this, clock] {
        m_timer.start(std::clamp<std::chrono::milliseconds>(std::chrono::milliseconds(clock.elapsed() * 10), m_pause,
                                                            m_pause * 30));
    };
    m_look.start([watch = m_watch, path = m_path](
                     Progress& progress) { return QFileInfo(path).isDir() ? watch->look(progress) : RunWatch::News(); },
                 [this, lookAgain](const RunWatch::News& news) {
                     lookAgain();
                     if (news.hasChanged)
                         Q_EMIT filesChanged();
                     for (const Arrival& arrival : news.arrivals)
                         Q_EMIT arrived(arrival);
                 },
                 [lookAgain](const Diagnostic&) { lookAgain(); });
}

void RunFolder::open(const RunEntry& run) {
    const ProfilePtr& profile = m_opened.stage().profile;
    if (m_opened.isComplete() && !m_opened.isLoading() && profile->path == run.path &&
        runSelector(*profile) == run.selector)
        return;
    LoadOptions options = m_opened.options();
    options.run = run.selector;
    m_opened.open(run.path, options);
}

void RunFolder::compare(const RunEntry& baseline, const RunEntry& candidate) {
    open(candidate);
    m_opened.openBaseline(baseline.path, baseline.selector);
}

} // namespace npulens
