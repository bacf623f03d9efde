#pragma once

#include "widgets/state/session.h"

#include <list>

class QWidget;

namespace npulens {

/// Writes a window's exports, each in a job of its own. One that fails or is cancelled leaves no file.
class Exporter : public QObject {
    Q_OBJECT

public:
    /// It belongs to `window`, where the widgets find it.
    Exporter(Session& session, QWidget* window);

    void start(const QString& path, ExportWork produce);
    bool isRunning() const;

Q_SIGNALS:
    void exported(const QString& path);
    void cancelled();
    void failed(const npulens::Diagnostic& reason);

private:
    Session& m_session;
    QWidget* m_window;
    std::list<Job<QString>> m_jobs;
};

} // namespace npulens
