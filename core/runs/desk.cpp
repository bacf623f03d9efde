#include "core/runs/desk.h"

#include "core/base/format.h"
#include "core/import/assemble/run_choice.h"

#include <QDir>

namespace npulens {

Desk readDesk(const Notebook& notebook, const QString& profilePath) {
    const QJsonObject object = notebook.desk(profilePath);
    const auto text = [&object](const char* key) { return object[QLatin1String(key)].toString(); };
    const auto numbers = [&text](const char* key) { return parseRanges(text(key)).value_or(std::set<std::int64_t>()); };
    return {text("run"),
            text("newest"),
            text("pinned"),
            text("folder"),
            text("baseline_path"),
            text("baseline_run"),
            numbers("baseline_ranks"),
            numbers("baseline_steps")};
}

void writeDesk(const Notebook& notebook, const QString& profilePath, const Desk& desk) {
    notebook.setDesk(profilePath, {{"run", desk.run},
                                   {"newest", desk.newest},
                                   {"pinned", desk.pinned},
                                   {"folder", desk.folder},
                                   {"baseline_path", desk.baselinePath},
                                   {"baseline_run", desk.baselineRun},
                                   {"baseline_ranks", formatRanges(desk.baselineRanks)},
                                   {"baseline_steps", formatRanges(desk.baselineSteps)}});
}

RunChooser runAsLeft(const QString& path) {
    return [whole = QDir::cleanPath(QFileInfo(path).absoluteFilePath()),
            notebook =
                Notebook(notebookPath(), std::chrono::seconds(2))](const std::vector<RunSummary>& runs) -> std::size_t {
        try {
            const Desk desk = runs.size() > 1 ? readDesk(notebook, whole) : Desk();
            return !desk.run.isEmpty() && desk.newest == runs.front().id ? findRun(runs, desk.run).value_or(0) : 0;
        } catch (const Error&) {
            // The window tells of it when it reads the notes.
            return 0;
        }
    };
}

} // namespace npulens
