#pragma once

#include "core/base/diagnostic.h"

namespace npulens {

/// Whether a file or folder is named as a rank, a host or a capture is.
bool isNamedLikePartOfJob(const QString& name);
/// Whether a file of this name may be a profiler's result, which only its content can tell.
bool hasSuffixOfResult(const QString& name);

/// The entries of `folder` that a search cannot enter and that may hold data: those whose names are not UTF-8, and
/// links that lead nowhere.
Diagnostics unreachableEntries(const QString& folder);

} // namespace npulens
