#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QString>

namespace npulens {

/// Opens a file whose name is already set, or throws Error.
void openForReading(QFile& file);
/// For settings and other files that are small by nature. Throws Error past 16 MB. UTF-16 and a BOM are undone.
QByteArray readSmallText(const QString& path);
/// Sorted paths. QDir's own name filters compile a pattern for every call, which adds up over a cluster's folders.
QStringList entriesStartingWith(const QString& folder, const QString& prefix, QDir::Filters kind);
Error unwritable(const QString& path, const QString& reason);
/// A failure leaves an earlier file whole. Throws Error.
void writeAtomically(const QString& path, const QByteArray& content);

} // namespace npulens
