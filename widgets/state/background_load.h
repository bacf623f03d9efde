#pragma once

#include "core/import/loader.h"

#include <QObject>
#include <QThreadPool>

namespace npulens {

/// Runs one load at a time off the GUI thread. A load that was cancelled or replaced signals nothing more.
class BackgroundLoad : public QObject {
    Q_OBJECT

public:
    ~BackgroundLoad() override;

    void start(const QString& path, const LoadOptions& options);
    void cancel();
    bool isRunning() const { return m_progress != nullptr; }
    /// From 0 to 1; negative while unknown.
    double fraction() const { return m_progress ? m_progress->fraction() : -1; }

Q_SIGNALS:
    /// Once per loading stage.
    void loaded(const npulens::ProfilePtr& profile);
    void failed(const npulens::Diagnostic& reason);

private:
    std::shared_ptr<LoadProgress> m_progress;
    /// Its own, so that the load leaves every thread of the global pool to its readers.
    QThreadPool m_pool;
};

} // namespace npulens
