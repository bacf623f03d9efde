#include "core/import/assemble/loader.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/import/assemble/marked_communication.h"
#include "core/import/assemble/rank_loader.h"
#include "core/import/assemble/run_choice.h"
#include "core/import/assemble/summary_loader.h"
#include "core/import/discover/discovery.h"
#include "core/import/discover/expansion.h"
#include "core/import/discover/snapshot_files.h"
#include "core/import/discover/stray_files.h"
#include "core/import/discover/unpack.h"

#include <QDir>

#include <algorithm>

namespace npulens {
namespace {

/// A cluster summary needs no kernels, but its verdict is better with them. Beyond this they would not fit in memory.
constexpr qint64 mostKernelBytesForVerdict = 1 << 30;

void requireRanks(const std::set<std::int64_t>& present, const LoadOptions& options, const QString& path) {
    for (const std::int64_t rank : options.ranks)
        if (!present.contains(rank))
            throw UsageError("no-such-rank", path, Text::tr("There is no rank %1.").arg(rank),
                             Text::tr("The ranks are: %1.").arg(formatRanges(present)));
}

void describeRun(const std::vector<Run>& runs, bool isDefault, Profile& profile) {
    const Run& run = runs[profile.run];
    const auto note = [&](const char* code, const Text& cause, const Text& nextStep) {
        profile.diagnostics.push_back({code, Diagnostic::Level::Note, profile.path, cause, nextStep});
    };
    const auto lesser =
        std::ranges::find_if(runs, [&run](const Run& other) { return other.standing() < run.standing(); });
    if (lesser != runs.end() && isDefault)
        profile.diagnostics.push_back((lesser->standing() == Standing::MemorySnapshot ? snapshotBeside : strayFile)(
            lesser->captures.front().files.begin()->second.first()));
    if (lesser - runs.begin() > 1 && isDefault)
        note("several-runs",
             Text::tr("There are %1 runs here. They are never merged, and the newest is shown.")
                 .arg(std::ssize(profile.runs)),
             Text::tr("Choose another in the toolbar or with --run: %1.").arg(listOfRuns(profile.runs)));
    if (run.hasEngines)
        note("assumed-ranks",
             Text::tr("These captures come from engines that ran together and each number their ranks from 0, so the "
                      "ranks are renumbered engine by engine."),
             {});
    if (run.captures.size() > 1 && !run.captures.front().info.rank)
        note("assumed-ranks", Text::tr("These captures record no rank, so they are numbered from 0 in device order."),
             {});
}

/// Takes the ranks from their loaders, keeping what a summary has supplied.
void takeRanks(const std::vector<RankLoader>& loaders, Profile& profile) {
    for (const RankLoader& loader : loaders) {
        Rank rank = loader.rank();
        const auto place = std::ranges::lower_bound(profile.ranks, rank.id, {}, &Rank::id);
        if (place == profile.ranks.end() || place->id != rank.id) {
            profile.ranks.insert(place, std::move(rank));
            continue;
        }
        if (place->calls)
            rank.calls = place->calls;
        if (rank.profilerSteps.empty() && !hasOnlyMarkedCommunication(rank, *profile.strings)) {
            rank.profilerSteps = place->profilerSteps;
            if (rank.markerSteps.empty())
                rank.stepTimes = place->stepTimes;
        }
        *place = std::move(rank);
    }
}

Profile withDiagnostics(Profile profile, const std::vector<RankLoader>& loaders) {
    for (const RankLoader& loader : loaders)
        profile.diagnostics.insert(profile.diagnostics.end(), loader.diagnostics().begin(), loader.diagnostics().end());
    return profile;
}

void loadLaunches(std::vector<RankLoader>& loaders, const StepPlacer& placeInSteps) {
    std::vector<qint64> bytes(loaders.size());
    std::ranges::transform(loaders, bytes.begin(), &RankLoader::launchBytes);
    SharedColumns shared;
    forEachWithinMemory(bytes, [&](std::size_t index) {
        loaders[index].loadLaunches(placeInSteps);
        if (loaders.size() > 1)
            loaders[index].shareColumns(shared);
    });
}

Profile loadFolder(const QString& path, const LoadOptions& options, Progress& progress, const StepPlacer& placeInSteps,
                   const std::function<void(Profile)>& onTables) {
    ChosenRun found = findRun(path, options, progress);
    const auto strings = std::make_shared<StringPool>();
    const auto stacks = std::make_shared<StackTree>();
    Profile frame;
    frame.path = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    frame.strings = strings;
    frame.stacks = stacks;
    frame.kernelNames = options.kernelNames;
    frame.workRules = options.workRules;
    frame.givenPeak = options.givenPeak;
    frame.givenLayout = options.givenLayout;
    frame.runs = std::move(found.runs);
    frame.run = found.index;
    frame.diagnostics = std::move(found.diagnostics);
    Run& run = found.run;
    refuseOverlargeFiles(run, progress);
    if (!run.summary)
        requireRanks(frame.runs[frame.run].ranks, options, frame.path);

    std::vector<RankLoader> loaders;
    for (std::size_t index = 0; index < run.captures.size(); ++index) {
        const Capture& capture = run.captures[index];
        const Rank rank{rankIdOf(run, index), !capture.info.rank, capture.folder, {}, capture.info};
        if (options.ranks.empty() || options.ranks.contains(rank.id)) {
            const RankLoader& loader = loaders.emplace_back(capture, rank, options, *strings, *stacks, progress);
            progress.expect(loader.tableBytes() + loader.launchBytes());
        }
    }
    qint64 kernelBytes = 0;
    for (const RankLoader& loader : loaders)
        kernelBytes += loader.kernelBytes();
    const bool savesMemory = options.forClusterOutput && kernelBytes > mostKernelBytesForVerdict;
    const auto isEmpty = [&] {
        return frame.ranks.empty() || (!frame.summary && std::ranges::all_of(loaders, &RankLoader::isEmpty));
    };
    const auto loadTables = [&] {
        SharedColumns shared;
        parallelFor(loaders.size(), [&](std::size_t index, std::size_t) {
            loaders[index].loadTables(savesMemory);
            if (loaders.size() > 1)
                loaders[index].shareColumns(shared);
        });
        takeRanks(loaders, frame);
        if (run.summary) {
            SummaryLoader summary(*run.summary, options, {*strings, *stacks, progress, frame.diagnostics});
            frame.runs[frame.run].ranks.merge(summary.supply(frame, placeInSteps));
            requireRanks(frame.runs[frame.run].ranks, options, frame.path);
        }
        if (onTables && !isEmpty() &&
            std::ranges::any_of(loaders, [](const RankLoader& loader) { return loader.launchBytes() > 0; }))
            onTables(withDiagnostics(frame, loaders));
    };
    // The tables of one rank keep only one core busy.
    if (loaders.size() == 1)
        runTogether({loadTables, loaders.front().earlyRead()});
    else
        loadTables();

    loadLaunches(loaders, placeInSteps);
    takeRanks(loaders, frame);
    Profile profile = withDiagnostics(frame, loaders);
    if (isEmpty()) {
        const auto cause = std::ranges::find(profile.diagnostics, Diagnostic::Level::Loss, &Diagnostic::level);
        throw Error(cause != profile.diagnostics.end()
                        ? *cause
                        : explainEmptyCapture(run.captures.empty() ? *run.summary : run.captures.front()));
    }
    return profile;
}

} // namespace

ChosenRun findRun(const QString& path, const LoadOptions& options, const Progress& progress) {
    Discovery found = options.discovered ? *options.discovered : discover(path, progress);
    Profile frame;
    frame.path = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    frame.runs = summariseRuns(found.runs, frame.path);
    frame.run = chooseRun(frame.runs, options, frame.path);
    frame.diagnostics = found.diagnostics;
    const bool isDefault = options.run.isEmpty() && frame.run == 0;
    std::ranges::move(explainUnparsed(found, frame.run, isDefault), std::back_inserter(frame.diagnostics));
    describeRun(found.runs, isDefault, frame);
    std::ranges::move(found.runs[frame.run].diagnostics, std::back_inserter(frame.diagnostics));
    return {std::move(found.runs[frame.run]), std::move(frame.runs), frame.run, std::move(frame.diagnostics)};
}

std::shared_ptr<Profile> readProfile(const QString& path, const LoadOptions& options, Progress& progress,
                                     const StepPlacer& placeInSteps, const std::function<void(ProfilePtr)>& onTables) {
    Diagnostics ofArchive;
    const auto unpacked =
        isArchive(path) && QFileInfo(path).isFile() ? unpackArchive(path, progress, ofArchive) : nullptr;
    const QString given = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    // What the user reads names the archive, and the file's place in it.
    const auto rename = [&](Diagnostic about) {
        if (unpacked)
            about.file.replace(QDir::cleanPath(unpacked->path()), given);
        return about;
    };
    const auto publish = [&](Profile profile) {
        if (unpacked) {
            profile.path = given;
            profile.unpacked = unpacked;
            profile.diagnostics.insert(profile.diagnostics.begin(), ofArchive.begin(), ofArchive.end());
            std::ranges::transform(profile.diagnostics, profile.diagnostics.begin(), rename);
        }
        return std::make_shared<Profile>(std::move(profile));
    };
    const auto publishTables = [&](Profile tables) { onTables(publish(std::move(tables))); };
    try {
        return publish(loadFolder(unpacked ? unpacked->path() : path, options, progress, placeInSteps,
                                  onTables ? publishTables : std::function<void(Profile)>()));
    } catch (const UsageError& error) {
        throw UsageError(rename(error.diagnostic()));
    } catch (const Error& error) {
        const auto cause = std::ranges::find(ofArchive, Diagnostic::Level::Loss, &Diagnostic::level);
        throw Error(cause != ofArchive.end() ? *cause : rename(error.diagnostic()));
    }
}

} // namespace npulens
