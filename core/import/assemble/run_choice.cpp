#include "core/import/assemble/run_choice.h"

#include "core/import/discover/run_identity.h"

#include <QFileInfo>

#include <algorithm>

namespace npulens {
namespace {

QString firstFolderOf(const Run& run) {
    return run.captures.empty() ? run.summary->folder : run.captures.front().folder;
}

template <typename Holds>
std::vector<std::size_t> runsWhere(const std::vector<RunSummary>& runs, const Holds& holds) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < runs.size(); ++index)
        if (holds(runs[index]))
            found.push_back(index);
    return found;
}

/// Whole copies of one run count as one.
std::optional<std::size_t> soleRun(const std::vector<RunSummary>& runs, const std::vector<std::size_t>& found) {
    const auto isCopy = [&](std::size_t index) {
        return runs[index].id == runs[found.front()].id && runs[index].ranks == runs[found.front()].ranks;
    };
    return !found.empty() && std::ranges::all_of(found, isCopy) ? std::optional(found.front()) : std::nullopt;
}

std::optional<std::size_t> runCalled(const std::vector<RunSummary>& runs, const LoadOptions& options) {
    const QString& wanted = options.run;
    if (const auto identified = findRun(runs, wanted))
        return identified;
    if (const std::size_t number = wanted.toUInt(); number >= 1 && number <= runs.size())
        return number - 1;
    if (const auto exact = std::ranges::find(runs, wanted, &RunSummary::name); exact != runs.end())
        return static_cast<std::size_t>(exact - runs.begin());
    const QStringList ids = options.runsLabelled ? options.runsLabelled(wanted) : QStringList();
    if (const auto labelled = runsWhere(runs, [&ids](const RunSummary& run) { return ids.contains(run.id); });
        !labelled.empty())
        return soleRun(runs, labelled);
    const auto named = runsWhere(runs, [&wanted](const RunSummary& run) { return run.name.contains(wanted); });
    // A small number is a run's number, even if some name happens to hold that digit.
    const bool mayBePart = wanted.toUInt() > 999 || !wanted.front().isDigit();
    return mayBePart && named.size() == 1 ? std::optional(named.front()) : std::nullopt;
}

} // namespace

std::int64_t rankIdOf(const Run& run, std::size_t index) {
    return run.captures[index].info.rank.value_or(index);
}

std::vector<RunSummary> summariseRuns(const std::vector<Run>& runs, const QString& root) {
    const auto belowRoot = [&root](const QString& folder) {
        return folder.startsWith(root + '/') ? folder.mid(root.size() + 1) : QString();
    };
    QStringList folders;
    for (const Run& run : runs) {
        QString common = firstFolderOf(run);
        for (const Capture& capture : run.captures)
            while (!(capture.folder + '/').startsWith(common + '/') && common.contains('/'))
                common = common.section('/', 0, -2);
        folders << common;
    }
    std::vector<RunSummary> summaries;
    for (qsizetype index = 0; index < folders.size(); ++index) {
        const Run& run = runs[index];
        const QString folder = folders.count(folders[index]) > 1 ? firstFolderOf(run) : folders[index];
        RunSummary summary{.name = belowRoot(folder).isEmpty() ? QFileInfo(folder).fileName() : belowRoot(folder),
                           .id = identityOf(run),
                           .folder = belowRoot(run.digestFolder.isEmpty() ? firstFolderOf(run) : run.digestFolder)};
        if (!run.digestFolder.isEmpty())
            summary.name = summary.folder.isEmpty() ? run.digestedName : summary.folder;
        for (std::size_t capture = 0; capture < run.captures.size(); ++capture) {
            summary.ranks.insert(rankIdOf(run, capture));
            summary.time = std::max(summary.time, run.captures[capture].info.endTime);
        }
        summaries.push_back(summary);
    }
    return summaries;
}

Text listOfRuns(const std::vector<RunSummary>& runs) {
    constexpr std::size_t mostListed = 8;
    std::vector<Text> names;
    for (std::size_t index = 0; index < std::min(runs.size(), mostListed); ++index)
        names.push_back(Text::literal(QString::number(index + 1) + " = " + runs[index].name));
    if (runs.size() > mostListed)
        names.push_back(Text::literal("…"));
    return Text::list(names);
}

std::size_t chooseRun(const std::vector<RunSummary>& runs, const LoadOptions& options, const QString& path) {
    if (options.run.isEmpty())
        return options.defaultRun ? options.defaultRun(runs) : 0;
    if (const auto found = runCalled(runs, options))
        return *found;
    throw UsageError("no-such-run", path, Text::tr("\"%1\" does not match exactly one run.").arg(options.run),
                     Text::tr("The runs are: %1.").arg(listOfRuns(runs)));
}

QString runSelector(const std::vector<RunSummary>& runs, std::size_t index) {
    const RunSummary& run = runs[index];
    return run.id.isEmpty() || std::ranges::count(runs, run.id, &RunSummary::id) > 1 ? run.id + '@' + run.folder
                                                                                     : run.id;
}

std::optional<std::size_t> findRun(const std::vector<RunSummary>& runs, const QString& selector) {
    const QString id = selector.section('@', 0, 0);
    const auto found = runsWhere(runs, [&id](const RunSummary& run) { return run.id == id; });
    for (const std::size_t index : found)
        if (selector == id + '@' + runs[index].folder)
            return index;
    return id.isEmpty() ? std::nullopt : soleRun(runs, found);
}

RunChooser sameRunAs(const Profile& profile) {
    return [run = profile.runs[profile.run], path = profile.path](const std::vector<RunSummary>& runs) {
        if (const auto same = findRun(runs, run.id + '@' + run.folder))
            return *same;
        if (const auto inPlace =
                runsWhere(runs, [&run](const RunSummary& other) { return other.folder == run.folder; });
            inPlace.size() == 1)
            return inPlace.front();
        throw UsageError("no-such-run", path, Text::tr("The run %1 is no longer here.").arg(run.name),
                         Text::tr("Open the folder again, or choose another run on the Runs page."));
    };
}

} // namespace npulens
