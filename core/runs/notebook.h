#pragma once

#include "core/runs/run_notes.h"

#include <QJsonObject>

#include <chrono>

namespace npulens {

/// The user's own: in the data folder, unless NPULENS_NOTEBOOK names another file.
QString notebookPath();

/// What was worked out about a run or a folder. It holds while the files have that stamp.
struct CachedSummary {
    QString subject;
    QString stamp;
    QByteArray content;
};

struct ImportOutcome {
    std::int64_t runs = 0;    ///< In the other notebook.
    std::int64_t changed = 0; ///< Of those, how many brought something new.
    Diagnostics conflicts;
};

/// Labels, notes, pins, the windows' desks and cached summaries. Each call is a transaction of its own, for any thread
/// or process, and is on disk when it returns. All throw Error. The first write makes the file.
class Notebook {
public:
    explicit Notebook(QString path = notebookPath(), std::chrono::milliseconds patience = std::chrono::seconds(10))
        : m_path(std::move(path)), m_patience(patience) {}

    const QString& path() const { return m_path; }

    RunNotes notes() const;
    /// Only what is given changes, so two windows can each change a part. A label is made one line.
    void annotate(const QString& id, const std::optional<QString>& label, const std::optional<QString>& note) const;
    /// Makes it the baseline of every folder that holds it. Earlier pins stay, for the folders that do not.
    void pin(const QString& id) const;
    void unpin(const QStringList& ids) const;

    /// How a window left the profile at that path.
    QJsonObject desk(const QString& profilePath) const;
    void setDesk(const QString& profilePath, const QJsonObject& desk) const;

    /// Empty unless it was stored under the same method and stamp.
    QByteArray summary(const QString& subject, const QString& method, const QString& stamp) const;
    /// The oldest give way.
    void storeSummaries(const std::vector<CachedSummary>& summaries, const QString& method) const;

    /// The bytes of a notebook with the labels, notes and pins of these runs, or of all. It holds no path.
    QByteArray exported(const std::optional<QStringList>& ids = {}) const;
    /// Nothing of either side is lost: own labels and pins win, and the other's text joins the note. A second import of
    /// the same file changes nothing.
    ImportOutcome importFrom(const QString& otherPath) const;

private:
    QString m_path;
    std::chrono::milliseconds m_patience;
};

} // namespace npulens
