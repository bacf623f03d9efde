#include "core/workflows/make_digests.h"

#include "core/base/append.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/derive/steps/step_table.h"
#include "core/import/assemble/loader.h"
#include "core/import/assemble/rank_loader.h"
#include "core/import/assemble/summary_loader.h"
#include "core/import/digest/column_file.h"
#include "core/import/digest/rank_digest.h"
#include "core/import/discover/discovery.h"
#include "core/import/discover/expansion.h"
#include "core/import/discover/unpack.h"
#include "core/io/files.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <numeric>

namespace npulens {
namespace {

QString absolute(const QString& path) {
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

qint64 bytesOfCapture(const Capture& capture) {
    qint64 bytes = 0;
    for (const auto& [kind, paths] : capture.files)
        for (const QString& path : paths)
            bytes += QFileInfo(path).size();
    return bytes;
}

std::int64_t readableFilesOf(const Capture& capture) {
    std::int64_t count = 0;
    for (const auto& [kind, paths] : capture.files)
        count += std::ranges::count_if(paths, [](const QString& path) { return QFileInfo(path).isReadable(); });
    return count;
}

QString stampOfCapture(const Capture& capture, const LoadOptions& options) {
    QStringList facts{QString::number(digestFormat), QString::number(static_cast<int>(options.source)),
                      options.trace.stepMarker, QFileInfo(capture.folder).fileName()};
    for (const auto& [kind, paths] : capture.files) {
        for (const QString& path : paths) {
            const QFileInfo file(path);
            facts << file.fileName() << QString::number(file.isReadable() ? file.size() : -1)
                  << QString::number(file.lastModified().toMSecsSinceEpoch());
        }
    }
    return QCryptographicHash::hash(facts.join('\n').toUtf8(), QCryptographicHash::Sha256).first(12).toHex();
}

/// Whether a cluster summary may know something that the captures do not.
bool mayAddToCaptures(const Run& run, const std::set<std::int64_t>& ranks, Source source) {
    const auto tellsAll = [](const Capture& capture) {
        return capture.has(FileKind::AnalysisDatabase) ||
               (capture.has(FileKind::StepTimes) && capture.has(FileKind::Calls) && capture.has(FileKind::Links));
    };
    const ClusterSteps summarised = summarisedSteps(*run.summary, source);
    return summarised.ofRank.empty() || !std::ranges::all_of(run.captures, tellsAll) ||
           std::ranges::any_of(summarised.ofRank, [&ranks](const auto& entry) { return !ranks.contains(entry.first); });
}

void copySummary(const Capture& summary, const QString& folder) {
    createFolder(folder);
    for (const auto& [kind, paths] : summary.files) {
        const QFileInfo original(paths.first());
        const QFileInfo copy(folder + '/' + original.fileName());
        if (copy.size() == original.size() && copy.lastModified() > original.lastModified())
            continue;
        copyFile(original.filePath(), copy.filePath());
    }
}

/// A digest may be all that is left of its capture.
[[noreturn]] void refuseOtherRun(const QString& target, const QString& source) {
    throw Error("unwritable-output", target,
                Text::tr("This folder holds the digests of another run, from %1.").arg(source),
                Text::tr("Choose another folder."));
}

/// By rank.
using IndexEntries = std::map<std::int64_t, const DigestIndex::Entry*>;

/// Whether `own` may neither replace it nor stand beside it.
bool isOfOtherRun(const DigestIndex& other, const DigestIndex& own, const IndexEntries& ownEntries) {
    std::size_t shared = 0;
    std::size_t changed = 0;
    for (const DigestIndex::Entry& entry : other.ranks) {
        if (const auto found = ownEntries.find(entry.rank); found != ownEntries.end()) {
            if (found->second->folder != entry.folder)
                return true;
            ++shared;
            changed += found->second->stamp != entry.stamp ? 1 : 0;
        }
    }
    const bool areApart = std::abs(other.endTime.value_or(0) - own.endTime.value_or(0)) > gapBetweenRuns;
    // The ranks of one run may come from several paths, as from the disks of several nodes.
    if (other.source != own.source && (other.hasSummary || own.hasSummary || areApart))
        return true;
    // A run that took another's place, with fewer ranks, would open with the rest of the earlier one.
    return shared < other.ranks.size() &&
           ((areApart && other.endTime && own.endTime) || (shared > 0 && changed == shared));
}

/// A capture's large files are often deleted once it has been digested.
void refuseToReplaceFuller(const QString& folder, const DigestIndex& other, const IndexEntries& ownEntries) {
    std::set<std::int64_t> ranks;
    for (const DigestIndex::Entry& entry : other.ranks)
        if (const auto found = ownEntries.find(entry.rank); found != ownEntries.end() &&
                                                            found->second->files < entry.files &&
                                                            QFile::exists(digestPathOf(folder, entry.rank)))
            ranks.insert(entry.rank);
    if (!ranks.empty())
        throw Error("unwritable-output", folder,
                    Text::tr("The digests of these ranks were made from files that are now gone or unreadable: %1.")
                        .arg(formatRanges(ranks)),
                    Text::tr("Choose another folder, or delete those digests to make them again."));
}

void refuseToReplaceOthers(const QString& folder, const DigestIndex& own) {
    Diagnostics problems;
    IndexEntries entries;
    for (const DigestIndex::Entry& entry : own.ranks)
        entries[entry.rank] = &entry;
    for (const auto& [path, other] : readDigestIndexes(folder, problems)) {
        if (isOfOtherRun(other, own, entries))
            refuseOtherRun(folder, other.source);
        refuseToReplaceFuller(folder, other, entries);
    }
    if (const auto newer = std::ranges::find(problems, newerDigestCode, &Diagnostic::code); newer != problems.end())
        throw Error(*newer);
}

/// A folder with digests opens as those alone.
bool wouldHideCaptures(const QString& folder, const Progress& progress) {
    if (!QFileInfo(folder).isDir() || holdsDigests(folder))
        return false;
    return std::ranges::any_of(survey(folder, progress).runs, [](const Run& run) {
        return !run.captures.empty() && run.digestFolder.isEmpty() && run.standing() >= Standing::LoneTables;
    });
}

struct DigestPlan {
    DigestIndex index;
    std::vector<Capture> captures; ///< As the index lists them; empty if each is read from its folder.
};

DigestPlan searchAndPlan(const DigestOrder& order, Progress& progress) {
    if (isArchive(order.path) && QFileInfo(order.path).isFile())
        throw UsageError("wrong-usage", order.path, Text::tr("An archive cannot be digested."),
                         Text::tr("Unpack it, and give the folder."));
    ChosenRun found = findRun(order.path, order.load, progress);
    Run& run = found.run;
    if (!run.captures.empty() && run.captures.front().has(FileKind::Digest))
        throw UsageError("wrong-usage", order.path, Text::tr("These are digests already."),
                         Text::tr("Give the folder that the profiler wrote."));
    if (std::ranges::any_of(run.captures, [](const Capture& each) { return each.has(FileKind::MemorySnapshot); }))
        throw UsageError("wrong-usage", order.path, Text::tr("A memory snapshot has no digest."),
                         Text::tr("Copy it as it is."));
    const RunSummary& summary = found.runs[found.index];
    DigestIndex index{.source = absolute(order.path),
                      .run = summary.name,
                      .identity = summary.id,
                      .endTime = summary.time,
                      .ranksStandAlone = !run.hasEngines && QFileInfo(order.path).isDir(),
                      .hasSummary = run.summary && mayAddToCaptures(run, summary.ranks, order.load.source),
                      .diagnostics = std::move(found.diagnostics)};
    if (order.isNodeLocal)
        index.node = order.shard;
    for (const Capture& capture : run.captures) {
        index.ranks.push_back({capture.info.rank.value_or(std::ssize(index.ranks)), capture.folder,
                               stampOfCapture(capture, order.load), readableFilesOf(capture)});
        index.ranksStandAlone = index.ranksStandAlone && isCaptureFolder(capture.folder);
    }
    if (order.isNodeLocal && order.shard.count > 1 && !run.captures.empty() && !run.captures.front().info.rank)
        throw Error("no-profile", order.path,
                    Text::tr("These captures record no rank, so those of several nodes cannot be told apart."),
                    Text::tr("Digest each node's captures into a folder of its own."));

    const QString folder = absolute(order.folder);
    if (std::ranges::any_of(run.captures,
                            [&folder](const Capture& capture) {
                                return folder == capture.folder ||
                                       (isCaptureFolder(capture.folder) && folder.startsWith(capture.folder + '/'));
                            }) ||
        isSameFile(folder, order.path) || wouldHideCaptures(folder, progress))
        throw Error("unwritable-output", order.folder, Text::tr("Digests need a folder of their own."),
                    Text::tr("Choose another folder."));
    createFolder(folder);
    refuseToReplaceOthers(folder, index);
    if (index.hasSummary && (order.shard.index == 0 || order.isNodeLocal))
        copySummary(*run.summary, folder + '/' + copiedSummaryName);
    DigestIndex stored = index;
    // The digests are of one run.
    std::erase_if(stored.diagnostics, [](const Diagnostic& each) { return each.code == "several-runs"; });
    writeDigestIndex(folder, std::move(stored));
    return {std::move(index), std::move(run.captures)};
}

DigestPlan planOf(DigestOrder order, Progress& progress) {
    Diagnostics unreadable;
    auto indexes = order.isPlanned ? readDigestIndexes(order.folder, unreadable) : std::map<QString, DigestIndex>();
    for (auto& [path, index] : indexes) {
        if (index.source != absolute(order.path))
            continue;
        // A newer run may have arrived while the task was queued.
        order.load.run = index.identity;
        if (index.ranksStandAlone && indexes.size() == 1) {
            index.diagnostics.clear();
            return {std::move(index)};
        }
    }
    return searchAndPlan(order, progress);
}

StoredRank readForDigest(const Capture& capture, std::int64_t id, const LoadOptions& options, ReadContext context) {
    RankLoader loader(capture, {id, !capture.info.rank, capture.folder, {}, capture.info}, options, context.strings,
                      context.stacks, context.progress);
    StoredRank stored;
    runTogether({[&loader] { loader.loadTables(false); }, loader.earlyRead()});
    loader.loadLaunches([&stored](Rank& rank, const StepMarks& marks, const StringPool& strings, Diagnostics&) {
        stored = {rank, marks};
        // These come again when the digest is read, like the one erased below.
        Diagnostics ofSteps;
        placeInSteps(rank, marks, strings, ofSteps);
    });
    if (!stored.marks)
        stored.rank = loader.rank();
    stored.rank.files = loader.rank().files;
    stored.diagnostics = loader.diagnostics();
    std::erase_if(stored.diagnostics, [](const Diagnostic& each) { return each.code == "no-step-marker"; });
    return stored;
}

Diagnostics lossesAmong(Diagnostics diagnostics) {
    std::erase_if(diagnostics, [](const Diagnostic& each) { return each.level != Diagnostic::Level::Loss; });
    return diagnostics;
}

struct DigestOutcome {
    bool isWritten = false;
    Diagnostics diagnostics;
};

/// Empty if there is no sound digest.
std::optional<DigestOrigin> earlierOrigin(const QString& path) {
    try {
        return QFile::exists(path) ? std::optional(originOfDigest(path)) : std::nullopt;
    } catch (const Error& error) {
        if (error.diagnostic().code == newerDigestCode)
            throw;
        return std::nullopt;
    }
}

DigestOutcome digestRank(const Capture& capture, std::int64_t id, const DigestOrder& order, const Progress& whole) {
    const QString path = digestPathOf(order.folder, id);
    const QString stamp = stampOfCapture(capture, order.load);
    const std::optional<DigestOrigin> earlier = earlierOrigin(path);
    if (earlier && earlier->folder != capture.folder)
        refuseOtherRun(path, earlier->folder);
    // A shared disk may fail to give a file once.
    if (earlier && earlier->stamp == stamp &&
        std::ranges::count(earlier->losses, QString("unreadable-file"), &Diagnostic::code) == 0)
        return {false, earlier->losses};
    StringPool strings;
    StackTree stacks;
    Progress progress;
    DigestOutcome outcome{true};
    const ReadContext context{strings, stacks, progress, outcome.diagnostics};
    LoadOptions options = order.load;
    options.withAllColumns = true;
    StoredRank stored = readForDigest(capture, id, options, context);
    outcome.diagnostics = stored.diagnostics;
    options.forClusterOutput = true;
    options.trace.stepMarker.clear();
    StoredRank forClusterOutput = readForDigest(capture, id, options, context);
    whole.throwIfCancelled();
    DigestOrigin origin{stamp,
                        absolute(order.path),
                        capture.folder,
                        order.load.trace.stepMarker,
                        options.kernelNames,
                        lossesAmong(stored.diagnostics)};
    writeDigest(path, std::move(origin), std::move(stored), std::move(forClusterOutput), strings, stacks);
    return outcome;
}

Table digestTable(std::vector<Column> more) {
    Table table{
        Text::tr("Digests"),
        {{"rank", Text::tr("Rank"), Column::Kind::Id},
         {"digest_bytes", Text::tr("Digest"), Column::Kind::Bytes, {}, Text::tr("The size of the rank's digest.")}}};
    std::ranges::move(more, std::back_inserter(table.columns));
    return table;
}

Result digestResult(Text summary, Table table, Diagnostics diagnostics) {
    // A line says all that a reader needs of thousands of ranks.
    return {.summary = {std::move(summary)},
            .diagnostics = std::move(diagnostics),
            .json =
                [table] {
                    return Value::Record{{"tables", Value::Record{{"digests", table}}}};
                },
            .csv = [table] { return table; }};
}

} // namespace

std::int64_t planDigests(const DigestOrder& order, Progress& progress) {
    return std::ssize(searchAndPlan(order, progress).index.ranks);
}

Result makeDigests(const DigestOrder& order, Progress& progress) {
    DigestPlan plan = planOf(order, progress);
    const Shard share = order.isNodeLocal ? Shard() : order.shard;
    std::vector<std::int64_t> ids;
    Run own;
    for (auto place = share.index; place < std::ssize(plan.index.ranks); place += share.count) {
        ids.push_back(plan.index.ranks[place].rank);
        own.captures.push_back(plan.captures.empty() ? readCaptureFolder(plan.index.ranks[place].folder)
                                                     : std::move(plan.captures[place]));
    }
    refuseOverlargeFiles(own, progress);
    std::vector<qint64> bytes(ids.size());
    std::ranges::transform(own.captures, bytes.begin(), bytesOfCapture);
    const qint64 captureBytes = std::accumulate(bytes.begin(), bytes.end(), qint64{0});
    progress.expect(captureBytes);
    std::vector<DigestOutcome> outcomes(ids.size());
    forEachWithinMemory(bytes, [&](std::size_t index) {
        outcomes[index] = digestRank(own.captures[index], ids[index], order, progress);
        progress.advance(bytes[index]);
    });

    Table table = digestTable(
        {{"capture_bytes", Text::tr("Capture"), Column::Kind::Bytes, {}, Text::tr("The size of the original files.")},
         {"written", Text::tr("Written"), Column::Kind::Flag, {}, Text::tr("False if it was up to date.")}});
    Diagnostics diagnostics = std::move(plan.index.diagnostics);
    qint64 digestBytes = 0;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const qint64 size = QFileInfo(digestPathOf(order.folder, ids[index])).size();
        digestBytes += size;
        table.rows.push_back({ids[index], std::int64_t{size}, std::int64_t{bytes[index]},
                              QString(outcomes[index].isWritten ? "true" : "false")});
        std::ranges::move(outcomes[index].diagnostics, std::back_inserter(diagnostics));
    }
    const auto written = std::ranges::count_if(outcomes, &DigestOutcome::isWritten);
    const Text done = Text::tr("Digests written: %1. Up to date: %2. They take %3 in %4, for %5 of captures.")
                          .arg(written)
                          .arg(std::ssize(ids) - written)
                          .arg(formatBytes(digestBytes))
                          .arg(order.folder)
                          .arg(formatBytes(captureBytes));
    // The launcher's variables may have chosen a share without the user's knowing.
    const Text left = Text::tr("This was shard %1/%2. Ranks left to other tasks: %3.")
                          .arg(share.index)
                          .arg(share.count)
                          .arg(std::ssize(plan.index.ranks) - std::ssize(ids));
    return digestResult(Text::sentences({done, share.count > 1 ? left : Text()}), std::move(table),
                        std::move(diagnostics));
}

Result checkDigests(const QString& folder, Progress& progress) {
    if (!holdsDigests(folder))
        throw Error("no-profile", folder, Text::tr("There are no digests here."),
                    Text::tr("Give the folder that npulens-cli digest wrote."));
    Run run = runOfDigests(absolute(folder));
    run.diagnostics = lossesAmong(std::move(run.diagnostics));
    progress.expect(std::ssize(run.captures));
    std::vector<std::optional<Diagnostic>> problems(run.captures.size());
    std::vector<Diagnostics> losses(run.captures.size());
    const auto pathAt = [&run](std::size_t index) { return run.captures[index].files.at(FileKind::Digest).first(); };
    parallelFor(run.captures.size(), [&](std::size_t index, std::size_t) {
        try {
            const QStringList& stamps = run.captures[index].digestStamps;
            DigestOrigin origin = originOfDigest(pathAt(index));
            if (!stamps.isEmpty() && !stamps.contains(origin.stamp))
                throw outdatedDigest(pathAt(index));
            losses[index] = std::move(origin.losses);
        } catch (const Error& error) {
            problems[index] = error.diagnostic();
        }
        progress.advance(1);
    });
    Table table = digestTable({});
    for (std::size_t index = 0; index < problems.size(); ++index) {
        append(run.diagnostics, losses[index]);
        if (problems[index])
            run.diagnostics.push_back(*problems[index]);
        else
            table.rows.push_back({*run.captures[index].info.rank, std::int64_t{QFileInfo(pathAt(index)).size()}});
    }
    const auto sound = static_cast<std::int64_t>(table.rows.size());
    const auto isOfDigest = [](const Diagnostic& each) { return each.code.endsWith("-digest"); };
    const Text verdict =
        run.diagnostics.empty() ? Text::tr("The digests in %1 are complete. Ranks: %2.")
        : sound < std::ssize(problems) || std::ranges::any_of(run.diagnostics, isOfDigest)
            ? Text::tr("The digests in %1 are not complete. Valid digests: %2.")
            : Text::tr("The digests in %1 are valid, but part of their capture could not be read. Ranks: %2.");
    return digestResult(verdict.arg(folder).arg(sound), std::move(table), std::move(run.diagnostics));
}

} // namespace npulens
