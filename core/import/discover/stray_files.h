#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// Removes from a described capture the files that would wrongly be read in place of its own: a renamed table, and a
/// table or database that comes from another capture. `chosenFile`, if given, always stays.
void dropStrayFiles(Capture& capture, const std::optional<ProfileFile>& chosenFile);

Diagnostic strayFile(const QString& path);

} // namespace npulens
