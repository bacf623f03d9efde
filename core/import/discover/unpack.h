#pragma once

#include "core/io/read_context.h"

#include <QStringList>
#include <QTemporaryDir>

#include <functional>

namespace npulens {

/// A single file behind gzip, such as trace.json.gz.
bool isCompressedFile(const QString& path);
/// A .zip or a .tar, plain or compressed.
bool isArchive(const QString& path);

/// The first bytes of a file, unpacked if need be. Empty if they cannot be read.
QByteArray readHead(const QString& path, qint64 bytes);

/// Calls `visit` with a file's bytes, unpacked if need be, a block at a time while it returns true. A block repeats the
/// last 256 bytes of the one before, so that a short text is whole in one of them. `offset` is that of its start.
void scanFile(const QString& path, const std::function<bool(const QByteArray& block, qint64 offset)>& visit);

/// Calls `read` with a plain copy of a compressed file's first bytes, if there are any.
void withPlainHead(const QString& path, qint64 bytes, const std::function<void(const QString&)>& read);

/// Calls `read` with the paths, of which the compressed ones are replaced by plain copies that last as long as the
/// call. Diagnostics and Errors name the originals.
void withPlainFiles(const QStringList& paths, ReadContext context, const std::function<void(const QStringList&)>& read);

/// Unpacks into a private temporary folder, which is removed with the last pointer to it. Entries that lead out of the
/// folder or cannot be read are left out, with a diagnostic. The limit on expansion also covers compressed files inside
/// the archive. Throws Error.
std::shared_ptr<QTemporaryDir> unpackArchive(const QString& path, Progress& progress, Diagnostics& diagnostics);

} // namespace npulens
