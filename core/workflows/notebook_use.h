#pragma once

#include "core/runs/notebook.h"
#include "core/runs/run_entry.h"

namespace npulens {

/// The user's notes. If the notebook cannot be read there are none, and `diagnostics` gets a warning.
RunNotes notesOrNone(Diagnostics& diagnostics, const Notebook& notebook = Notebook());

/// What LoadOptions::run takes, at the profile's path, for the run that is pinned among those beside it. Empty if none
/// is, or if that is the profile's own.
QString pinnedBaselineOf(const Profile& profile, const RunNotes& notes);

/// The identities of the runs with that label.
QStringList runsLabelled(const QString& label, const RunNotes& notes);

/// The row that `wanted` names as --run would, with archives too; the newest if it is empty. Throws UsageError if there
/// is none, or if it has no identity yet.
const RunEntry& requireRun(const RunEntries& runs, const QString& wanted, const RunNotes& notes, const QString& path);

/// Writes the labels, notes and pins of these runs, or of all. It replaces neither the notebook nor a capture's file.
void exportNotebook(const Notebook& notebook, const QString& path, const std::optional<QStringList>& ids);
Text describeImport(const ImportOutcome& outcome);

} // namespace npulens
