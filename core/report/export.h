#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Writes atomically, and never over a file that the profile was read from. Throws Error.
void exportFile(const QString& path, const QByteArray& content, const QStringList& inputs);

} // namespace npulens
