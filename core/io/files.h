#pragma once

#include "core/base/diagnostic.h"
#include "core/base/system_cause.h"
#include "core/io/sink.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QString>

#include <optional>

namespace npulens {

/// Opens a file whose name is already set, or throws Error.
void openForReading(QFile& file);
/// For settings and other files that are small by nature. Throws Error past 16 MB. See TextDecoder.
QByteArray readSmallText(const QString& path);
/// Sorted paths. QDir's own name filters compile a pattern for every call, which adds up over a cluster's folders.
QStringList entriesStartingWith(const QString& folder, const QString& prefix, QDir::Filters kind);
/// Makes a folder and those above it, or throws Error.
void createFolder(const QString& path);
/// For a path at which nothing was found. It tells a missing file from a broken link or a folder that is closed.
Error missingPath(const QString& path, const Text& nextStep);
Error unreadable(const QString& path, const Text& cause);
Error unwritable(const QString& path, const Text& cause);
Error unwritableFolder(const QString& path, const Text& cause);
/// For work in the temporary folder, which the user may not know of. `file` is the one that was being read, if any.
Error unwritableTemporary(const Text& cause, const QString& file = {});
/// Whether both paths exist and lead to the same file, through hard or symbolic links.
bool isSameFile(const QString& one, const QString& other);
/// Where writing to `path` would land, as an absolute path without links. It need not exist.
QString destinationOf(const QString& path);
/// The open file that `path` stands for, as /dev/stdout and /dev/fd/3 do.
std::optional<int> openDescriptor(const QString& path);
/// Whether writing to one path would replace what was written to the other.
bool replaceEachOther(const QString& one, const QString& other);
/// Unlike QFile::copy(), it says which of the two files failed, and why. Throws Error.
void copyFile(const QString& from, const QString& to);
/// A failure leaves an earlier file intact. A device, a pipe or an open descriptor is written to directly, and not
/// replaced. Throws Error.
void writeAtomically(const QString& path, const Writing& writing);
inline void writeAtomically(const QString& path, const QByteArray& content) {
    writeAtomically(path, writingOf(content));
}

} // namespace npulens
