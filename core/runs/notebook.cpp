#include "core/runs/notebook.h"

#include "core/io/files.h"
#include "core/io/temporary.h"
#include "core/runs/notebook_file.h"

#include <QJsonDocument>
#include <QStandardPaths>

namespace npulens {
namespace {

using Access = NotebookFile::Access;

/// Imported pins lie below, so that they never displace the user's.
constexpr std::int64_t lowestOwnPin = 1'000'000'000;

RunNotes readNotes(NotebookFile& file) {
    RunNotes notes;
    for (const QStringList& row : file.run("SELECT id, label, note, pin FROM runs"))
        notes.byId.insert(row[0], {row[1], row[2], row[3].toLongLong()});
    return notes;
}

void writeNote(NotebookFile& file, const QString& id, const RunNote& note) {
    if (note == RunNote())
        file.run("DELETE FROM runs WHERE id = ?", {id});
    else
        file.run("REPLACE INTO runs VALUES (?, ?, ?, ?)", {id, note.label, note.note, qint64{note.pin}});
}

/// Between `floor` and `ceiling`, and above all others there.
std::int64_t nextPin(const RunNotes& notes, std::int64_t floor, std::int64_t ceiling) {
    for (const RunNote& note : notes.byId)
        if (note.pin < ceiling)
            floor = std::max(floor, note.pin);
    return floor + 1;
}

/// Adds the lines that `own` lacks. If the other has only gone on writing, its text is taken whole.
QString joinedNote(const QString& own, const QString& other) {
    if (other.startsWith(own))
        return other;
    QStringList lines = own.split('\n');
    for (const QString& line : other.split('\n', Qt::SkipEmptyParts))
        if (std::ranges::none_of(std::as_const(lines), [&line](const QString& had) { return had.startsWith(line); }))
            lines << line;
    return lines.join('\n');
}

} // namespace

QString notebookPath() {
    const QString given = qEnvironmentVariable("NPULENS_NOTEBOOK");
    return !given.isEmpty()
               ? given
               : QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/npulens/notebook.sqlite";
}

RunNotes Notebook::notes() const {
    NotebookFile file(m_path, Access::Read, m_patience);
    return readNotes(file);
}

void Notebook::annotate(const QString& id, const std::optional<QString>& label,
                        const std::optional<QString>& note) const {
    NotebookFile file(m_path, Access::Write, m_patience);
    const RunNote before = readNotes(file).of(id);
    writeNote(file, id, {label.value_or(before.label).simplified(), note.value_or(before.note).trimmed(), before.pin});
    file.commit();
}

void Notebook::pin(const QString& id) const {
    NotebookFile file(m_path, Access::Write, m_patience);
    const RunNotes before = readNotes(file);
    writeNote(file, id, {before.of(id).label, before.of(id).note, nextPin(before, lowestOwnPin, lowestOwnPin * 2)});
    file.commit();
}

void Notebook::unpin(const QStringList& ids) const {
    NotebookFile file(m_path, Access::Write, m_patience);
    const RunNotes before = readNotes(file);
    for (const QString& id : ids)
        if (const RunNote note = before.of(id); note.pin != 0)
            writeNote(file, id, {note.label, note.note});
    file.commit();
}

QJsonObject Notebook::desk(const QString& profilePath) const {
    NotebookFile file(m_path, Access::Read, m_patience);
    const auto rows = file.run("SELECT content FROM desks WHERE path = ?", {profilePath});
    return rows.empty() ? QJsonObject() : QJsonDocument::fromJson(rows[0][0].toUtf8()).object();
}

void Notebook::setDesk(const QString& profilePath, const QJsonObject& desk) const {
    NotebookFile file(m_path, Access::Write, m_patience);
    file.run("REPLACE INTO desks VALUES (?, ?)", {profilePath, QJsonDocument(desk).toJson(QJsonDocument::Compact)});
    file.commit();
}

QByteArray Notebook::summary(const QString& subject, const QString& method, const QString& stamp) const {
    NotebookFile file(m_path, Access::Read, m_patience);
    const auto rows = file.run("SELECT content FROM summaries WHERE subject = ? AND method = ? AND stamp = ?",
                               {subject, method, stamp});
    return rows.empty() ? QByteArray() : rows[0][0].toUtf8();
}

void Notebook::storeSummaries(const std::vector<CachedSummary>& summaries, const QString& method) const {
    NotebookFile file(m_path, Access::Write, m_patience);
    for (const CachedSummary& each : summaries)
        file.run("REPLACE INTO summaries VALUES (?, ?, ?, ?)", {each.subject, method, each.stamp, each.content});
    file.run("DELETE FROM summaries WHERE rowid <= (SELECT max(rowid) FROM summaries) - 5000");
    file.commit();
}

QByteArray Notebook::exported(const std::optional<QStringList>& ids) const {
    const RunNotes all = notes();
    const auto folder = makeTemporaryFolder();
    if (!folder->isValid())
        throw unwritableTemporary(systemCause(folder->errorString()));
    QFile copy(folder->filePath("notebook.sqlite"));
    {
        NotebookFile file(copy.fileName(), Access::Write, m_patience);
        for (auto note = all.byId.begin(); note != all.byId.end(); ++note)
            if (!ids || ids->contains(note.key()))
                writeNote(file, note.key(), *note);
        file.commit();
    }
    openForReading(copy);
    return copy.readAll();
}

ImportOutcome Notebook::importFrom(const QString& otherPath) const {
    const RunNotes theirs = [&] {
        NotebookFile other(otherPath, Access::ReadOther, m_patience);
        return readNotes(other);
    }();
    QStringList ids = theirs.byId.keys();
    std::ranges::stable_sort(ids, {}, [&theirs](const QString& id) { return theirs.of(id).pin; });

    ImportOutcome outcome{ids.size()};
    NotebookFile file(m_path, Access::Write, m_patience);
    const RunNotes own = readNotes(file);
    std::int64_t pin = nextPin(own, 0, lowestOwnPin);
    for (const QString& id : std::as_const(ids)) {
        const RunNote other = theirs.of(id);
        const QString otherLabel = other.label.simplified();
        RunNote merged = own.of(id);
        merged.note = joinedNote(merged.note, other.note);
        if (merged.label.isEmpty()) {
            merged.label = otherLabel;
        } else if (!otherLabel.isEmpty() && otherLabel != merged.label) {
            merged.note = joinedNote(merged.note, '[' + otherLabel + ']');
            outcome.conflicts.push_back({"label-kept",
                                         Diagnostic::Level::Note,
                                         otherPath,
                                         Text::tr("The run that you call \"%1\" is called \"%2\" in the imported "
                                                  "notebook. Your label stays, and the other is added to its note.")
                                             .arg(merged.label)
                                             .arg(otherLabel),
                                         {}});
        }
        if (merged.pin == 0 && other.pin > 0)
            merged.pin = pin++;
        if (merged != own.of(id)) {
            writeNote(file, id, merged);
            ++outcome.changed;
        }
    }
    file.commit();
    return outcome;
}

} // namespace npulens
