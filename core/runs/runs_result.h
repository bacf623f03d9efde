#pragma once

#include "core/result/picture.h"
#include "core/result/result.h"
#include "core/runs/run_listing.h"
#include "core/runs/run_trend.h"

namespace npulens {

/// A row for each run, in their order. `roles` says, by RunEntry::key(), what a window is doing with a run.
Table runsTable(const RunEntries& runs, const Trend& trend, const RunNotes& notes,
                const QMap<QString, Text>& roles = {});
/// The title of a point's lead is the key of its run.
std::shared_ptr<const Picture> trendPicture(const RunEntries& runs, const Trend& trend, const RunNotes& notes);
Result runsResult(const QString& path, const RunListing& listing, const RunNotes& notes);

/// Its label, or else its name.
QString titleOfRun(const RunEntry& run, const RunNotes& notes);
/// Why it has no figures, or what to bear in mind about them.
Text remarkOnRun(const RunEntry& run);

} // namespace npulens
