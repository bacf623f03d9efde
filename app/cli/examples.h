#pragma once

#include <QStringList>

namespace npulens {

/// For --help: those of a command such as "ops" or "suite list" or, for none, the first of each.
QStringList examplesOf(const QString& command);

} // namespace npulens
