#pragma once

#include "core/base/progress.h"

#include <QStringList>

namespace npulens {

// A stamp changes when one of its files does. It is made without opening any.

QString stampOfFiles(const QStringList& paths);
/// Of the folders below `path`, and of the files in them that may be results or archives. Throws Cancelled.
QString stampOfTree(const QString& path, const Progress& progress);

} // namespace npulens
