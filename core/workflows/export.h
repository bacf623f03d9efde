#pragma once

#include "core/base/progress.h"
#include "core/io/sink.h"
#include "core/model/profile.h"

namespace npulens {

/// Throws Error if writing to `path` would replace a file of any capture, or one of `inputs`. An input that is a folder
/// stands for the captures, rules and arrays in it.
void refuseToReplaceInput(const QString& path, const QStringList& inputs);
/// Writes atomically, unless refuseToReplaceInput() objects. Throws Error.
void exportFile(const QString& path, const QByteArray& content, const QStringList& inputs);
/// The same for an output that comes in pieces. Throws Cancelled too, and then leaves an earlier file whole.
void exportFile(const QString& path, const Writing& writing, const QStringList& inputs, const Progress& progress);

} // namespace npulens
