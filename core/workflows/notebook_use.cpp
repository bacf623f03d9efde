#include "core/workflows/notebook_use.h"

#include "core/import/assemble/run_choice.h"
#include "core/io/files.h"
#include "core/workflows/export.h"

namespace npulens {

RunNotes notesOrNone(Diagnostics& diagnostics, const Notebook& notebook) {
    try {
        return notebook.notes();
    } catch (const Error& error) {
        diagnostics.emplace_back(error.diagnostic()).level = Diagnostic::Level::Warning;
        return {};
    }
}

QString pinnedBaselineOf(const Profile& profile, const RunNotes& notes) {
    const std::optional<std::size_t> pinned = notes.pinnedAmong(profile.runs);
    return pinned && profile.runs[*pinned].id != profile.runs[profile.run].id ? runSelector(profile.runs, *pinned)
                                                                              : QString();
}

QStringList runsLabelled(const QString& label, const RunNotes& notes) {
    QStringList ids;
    for (auto note = notes.byId.begin(); note != notes.byId.end(); ++note)
        if (!note->label.isEmpty() && note->label == label.simplified())
            ids << note.key();
    return ids;
}

const RunEntry& requireRun(const RunEntries& runs, const QString& wanted, const RunNotes& notes, const QString& path) {
    std::vector<const RunEntry*> numbered;
    numbered.reserve(runs.size());
    for (const RunEntry& run : runs)
        numbered.push_back(&run);
    std::ranges::stable_sort(numbered, {},
                             [](const RunEntry* run) { return std::pair(run->number == 0, run->number); });
    std::vector<RunSummary> summaries;
    summaries.reserve(runs.size());
    for (const RunEntry* run : numbered)
        summaries.push_back({run->name, run->ranks, run->captured, run->id, run->selector.section('@', 1)});
    const LoadOptions options{.run = wanted,
                              .runsLabelled = [&notes](const QString& label) { return runsLabelled(label, notes); }};
    // A job that ends by dumping a memory snapshot would otherwise have its label land on that.
    const auto newest = std::ranges::find_if(runs, &RunEntry::isProfile);
    const RunEntry& run = !wanted.isEmpty()      ? *numbered[chooseRun(summaries, options, path)]
                          : newest != runs.end() ? *newest
                                                 : runs.at(0);
    if (run.id.isEmpty())
        throw UsageError("no-such-run", path,
                         Text::tr("%1 has no results, so it cannot be told from other runs.").arg(run.name),
                         Text::tr("Choose another run with --run."));
    return run;
}

void exportNotebook(const Notebook& notebook, const QString& path, const std::optional<QStringList>& ids) {
    if (replaceEachOther(path, notebook.path()))
        throw Error("unwritable-output", path, Text::tr("This file is the notebook itself."),
                    Text::tr("Choose another name."));
    exportFile(path, notebook.exported(ids), {});
}

Text describeImport(const ImportOutcome& outcome) {
    return Text::tr("Runs in the imported notebook: %1. With something new: %2.")
        .arg(outcome.runs)
        .arg(outcome.changed);
}

} // namespace npulens
