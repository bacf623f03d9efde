#include "core/runs/run_scan.h"

#include "core/import/assemble/run_choice.h"
#include "core/import/discover/discovery.h"
#include "core/import/discover/unpack.h"

#include <QDateTime>
#include <QDir>

namespace npulens {
namespace {

Ns timeWritten(const QString& path) {
    return QFileInfo(path).lastModified().toMSecsSinceEpoch() * 1'000'000;
}

FoundRun foundRun(Run run, const RunSummary& summary, const QString& root) {
    CaptureTime clocks = run.clocks();
    // The index of a folder of digests has only this one.
    clocks.ended = std::max(clocks.ended, summary.time);
    FoundRun found{{.name = summary.name,
                    .path = root,
                    .id = summary.id,
                    .captured = clocks.ended   ? clocks.ended
                                : clocks.named ? clocks.named
                                               : clocks.measured,
                    .hasTimeZone = clocks.ended || !clocks.named,
                    .measured = clocks.measured.value_or(0),
                    .ranks = summary.ranks,
                    .standing = run.standing()}};
    for (const Capture& capture : run.captures)
        found.entry.worldSize = std::max(found.entry.worldSize, capture.info.worldSize.value_or(0));
    found.run = std::move(run);
    found.entry.written = timeWritten(found.files().value(0, root + '/' + summary.folder));
    return found;
}

FoundRun foundFile(const QString& file, const QString& root, const Text& problem) {
    const bool isPacked = isArchive(file) && QFileInfo(file).isFile();
    return {.entry = {.name = file == root ? QFileInfo(file).fileName() : QDir(root).relativeFilePath(file),
                      .path = file,
                      .written = timeWritten(file),
                      .state = isPacked ? RunEntry::State::Pending : RunEntry::State::Unreadable,
                      .problem = isPacked ? Text() : problem},
            .isArchive = isPacked};
}

} // namespace

QStringList FoundRun::files() const {
    QStringList paths(isArchive ? 1 : 0, entry.path);
    const auto add = [&paths](const Capture& capture) {
        for (const auto& [kind, ofKind] : capture.files)
            paths += ofKind;
    };
    if (run)
        std::ranges::for_each(run->captures, add);
    if (run && run->summary)
        add(*run->summary);
    return paths;
}

std::vector<FoundRun> scanRuns(const QString& path, const Progress& progress, const QStringList& only) {
    if (isArchive(path) && QFileInfo(path).isFile())
        return {foundFile(path, path, {})};
    Discovery discovery = survey(path, progress, only);
    std::vector<FoundRun> found;
    const std::vector<RunSummary> summaries = summariseRuns(discovery.runs, path);
    for (std::size_t index = 0; index < summaries.size(); ++index) {
        RunEntry& entry = found.emplace_back(foundRun(std::move(discovery.runs[index]), summaries[index], path)).entry;
        entry.selector = runSelector(summaries, index);
        entry.number = static_cast<std::int64_t>(index) + 1;
    }
    const std::vector<RunSummary> unparsed = summariseRuns(discovery.unparsed, path);
    for (std::size_t index = 0; index < unparsed.size(); ++index) {
        const Capture& first = discovery.unparsed[index].captures.front();
        RunEntry entry = foundRun(discovery.unparsed[index], unparsed[index], path).entry;
        // Alone among the unparsed, it would be named after a folder that it shares with other runs.
        if (!unparsed[index].folder.startsWith(entry.name) ||
            std::ranges::any_of(summaries,
                                [&entry](const RunSummary& run) { return run.folder.startsWith(entry.name + '/'); }))
            entry.name = unparsed[index].folder.isEmpty() ? entry.name : unparsed[index].folder;
        entry.state = RunEntry::State::Unparsed;
        entry.problem = first.isRaw ? explainEmptyCapture(first).message()
                                    : Text::tr("It holds no results. The profiler may still be writing it.");
        found.push_back({std::move(entry)});
    }
    for (const Diagnostics* reasons : {&discovery.diagnostics, &discovery.passedOver})
        for (const Diagnostic& reason : *reasons)
            found.push_back(foundFile(reason.file, path, reason.message()));
    return found;
}

void scanArchive(const RunEntry& archive, Progress& progress, const std::function<void(FoundRun&)>& visit) {
    Diagnostics diagnostics;
    const auto unpacked = unpackArchive(archive.path, progress, diagnostics);
    const auto loss = std::ranges::find(diagnostics, Diagnostic::Level::Loss, &Diagnostic::level);
    const QString root = QDir::cleanPath(unpacked->path());
    std::vector<FoundRun> inside = scanRuns(root, progress);
    if (inside.empty())
        throw Error(loss != diagnostics.end() ? *loss : explainEmptyCapture({archive.path}));
    for (FoundRun& found : inside) {
        RunEntry& entry = found.entry;
        entry.name = inside.size() > 1 ? archive.name + '/' + entry.name : archive.name;
        entry.path = archive.path;
        entry.written = archive.written;
        entry.number = 0;
        if (std::exchange(found.isArchive, false)) {
            entry.state = RunEntry::State::Unreadable;
            entry.problem = Text::tr("An archive within an archive is not opened.");
        } else if (loss != diagnostics.end()) {
            entry.problem = loss->message();
        }
        visit(found);
    }
}

Text describeProblem(const Diagnostic& reason) {
    return reason.file.isEmpty() ? reason.message()
                                 : Text::tr("%1: %2").arg(QFileInfo(reason.file).fileName()).arg(reason.message());
}

} // namespace npulens
