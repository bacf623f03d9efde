#pragma once

#include "core/runs/run_watch.h"
#include "widgets/state/open_notebook.h"
#include "widgets/state/open_profile.h"

#include <QTimer>

namespace npulens {

/// The folder whose runs the window lists and watches. It is the open profile's, unless the user has chosen another.
class RunFolder : public QObject {
    Q_OBJECT

public:
    RunFolder(OpenProfile& opened, OpenNotebook& notebook);

    /// Absolute; empty if there is none.
    const QString& path() const { return m_path; }
    void setPath(const QString& path);
    /// The least time between two looks for new captures.
    void setPause(std::chrono::milliseconds pause);

    /// These keep the options that the open profile was read with.
    void open(const RunEntry& run);
    void compare(const RunEntry& baseline, const RunEntry& candidate);

Q_SIGNALS:
    void pathChanged();
    void filesChanged();
    void arrived(const npulens::Arrival& arrival);

private:
    void followProfile();
    void look();

    OpenProfile& m_opened;
    OpenNotebook& m_notebook;
    QString m_path;
    QString m_followed; ///< The profile's path when the folder last followed it.
    std::shared_ptr<RunWatch> m_watch;
    std::chrono::milliseconds m_pause{2000};
    QTimer m_timer;
    Jobs m_jobs; ///< Its own, so that a look does not make the window busy.
    Job<RunWatch::News> m_look;
};

} // namespace npulens
