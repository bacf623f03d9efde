#pragma once

#include "core/model/diagnostic.h"

#include <QByteArray>
#include <QFile>
#include <QString>

namespace npulens {

/// Opens a file whose name is already set, or throws Error.
void openForReading(QFile& file);
/// For settings and other files that are small by nature. Throws Error past 16 MB. UTF-16 and a BOM are undone.
QByteArray readSmallText(const QString& path);
Error unwritable(const QString& path, const QString& reason);
/// A failure leaves an earlier file whole. Throws Error.
void writeAtomically(const QString& path, const QByteArray& content);

} // namespace npulens
