#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// Takes from a described capture the files that would be read in place of its own: a renamed table, and whichever of
/// a table and the database beside it is of another capture. `chosenFile`, if there is one, stays.
void dropStrayFiles(Capture& capture, const std::optional<ProfileFile>& chosenFile);

Diagnostic strayFile(const QString& path);

} // namespace npulens
