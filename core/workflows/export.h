#pragma once

#include "core/model/profile.h"

namespace npulens {

/// Throws Error if writing to `path` would replace a file of any capture, or one of `inputs`. An input that is a folder
/// stands for the captures, rules and arrays in it.
void refuseToReplaceInput(const QString& path, const QStringList& inputs);
/// Writes atomically, unless refuseToReplaceInput() objects. Throws Error.
void exportFile(const QString& path, const QByteArray& content, const QStringList& inputs);

} // namespace npulens
