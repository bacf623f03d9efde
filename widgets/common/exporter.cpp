#include "widgets/common/exporter.h"

#include "core/workflows/export.h"
#include "widgets/common/paths_in_use.h"

#include <QFileInfo>
#include <QWidget>

namespace npulens {

Exporter::Exporter(Session& session, QWidget* window) : QObject(window), m_session(session), m_window(window) {}

void Exporter::start(const QString& path, ExportWork produce) {
    JobInputs inputs = m_session.inputs();
    inputs.mask = exportMask(*m_window);
    auto write = [path, produce = std::move(produce),
                  protectedPaths = m_session.opened().inputFiles() + pathsInUse(*m_window)](const JobInputs& in) {
        exportFile(
            path, [&](const Sink& sink) { produce(in, path, sink); }, protectedPaths, *in.progress);
        return path;
    };
    m_jobs.remove_if([](const Job<QString>& job) { return !job.isRunning(); });
    m_jobs.emplace_back(m_session.jobs(), JobKind::Task, Text::tr("Writing %1…").arg(QFileInfo(path).fileName()))
        .start(
            inputs.bind(std::move(write)), [this](const QString& written) { Q_EMIT exported(written); },
            [this, path](Diagnostic reason) {
                if (reason.file.isEmpty())
                    reason.file = path;
                if (isCancellation(reason))
                    Q_EMIT cancelled();
                else
                    Q_EMIT failed(reason);
            });
}

bool Exporter::isRunning() const {
    return std::ranges::any_of(m_jobs, &Job<QString>::isRunning);
}

} // namespace npulens
