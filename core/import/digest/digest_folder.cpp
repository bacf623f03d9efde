#include "core/import/digest/digest_folder.h"

#include "core/base/format.h"
#include "core/import/digest/rank_digest.h"
#include "core/import/digest/stored_forms.h"
#include "core/import/file_kind.h"
#include "core/io/files.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QRegularExpression>

namespace npulens {

NPULENS_STORED_FIELDS(Shard, index, count);
NPULENS_STORED_FIELDS(DigestIndex::Entry, rank, folder, stamp, files);
NPULENS_STORED_FIELDS(DigestIndex, source, run, identity, endTime, ranks, ranksStandAlone, node, hasSummary,
                      diagnostics);

namespace {

QRegularExpressionMatch partsOfDigestName(const QString& path) {
    static const QRegularExpression name(R"((?:^|/)(?:rank-(\d{1,9})|index-[0-9a-f]{12})\.digest$)");
    return name.match(path);
}

/// Empty for an index.
std::optional<std::int64_t> rankOfDigest(const QString& path) {
    const QString digits = partsOfDigestName(path).captured(1);
    return digits.isEmpty() ? std::nullopt : std::optional<std::int64_t>(digits.toLongLong());
}

QStringList digestsStartingWith(const QString& folder, const QString& prefix) {
    QStringList paths = entriesStartingWith(folder, prefix, QDir::Files);
    paths.removeIf(std::not_fn(isDigestName));
    return paths;
}

std::set<std::int64_t> ranksOfIndex(const DigestIndex& index) {
    std::set<std::int64_t> ranks;
    for (const DigestIndex::Entry& entry : index.ranks)
        ranks.insert(entry.rank);
    return ranks;
}

Capture captureOfDigest(const QString& path) {
    return {path, {{FileKind::Digest, {path}}}, {.rank = rankOfDigest(path)}};
}

Text howToCompleteDigests() {
    return Text::tr("Copy the whole folder, or run npulens-cli digest again, which redoes only what is needed.");
}

std::set<std::int64_t> silentNodes(const std::map<QString, DigestIndex>& indexes) {
    std::set<std::int64_t> silent;
    for (const auto& [path, index] : indexes)
        for (auto node = std::ssize(silent); index.node && node < std::min(index.node->count, largestJob); ++node)
            silent.insert(node);
    for (const auto& [path, index] : indexes)
        silent.erase(index.node ? index.node->index : noId);
    return silent;
}

/// Nodes that each take their newest run at the same moment cannot see that these differ.
bool areOfSeveralRuns(const std::map<QString, DigestIndex>& indexes) {
    std::set<Ns> ends;
    for (const auto& [path, index] : indexes)
        if (index.endTime)
            ends.insert(*index.endTime);
    return !ends.empty() && *ends.rbegin() - *ends.begin() > gapBetweenRuns;
}

} // namespace

bool isDigestName(const QString& path) {
    return path.endsWith(".digest") && partsOfDigestName(path).hasMatch();
}

bool holdsDigests(const QString& folder) {
    for (QDirIterator entries(folder, QDir::Files); entries.hasNext();)
        if (isDigestName(entries.next()))
            return true;
    return false;
}

QString digestPathOf(const QString& folder, std::int64_t rank) {
    return folder + "/rank-" + QString::number(rank) + ".digest";
}

std::map<QString, DigestIndex> readDigestIndexes(const QString& folder, Diagnostics& problems) {
    std::map<QString, DigestIndex> indexes;
    for (const QString& path : digestsStartingWith(folder, "index-")) {
        try {
            ColumnReader reader(path);
            DigestIndex index;
            storeOne(reader, "index", index);
            indexes[path] = std::move(index);
        } catch (const Error& error) {
            // Another task may just have removed it.
            if (QFile::exists(path))
                problems.push_back(error.diagnostic());
        }
    }
    return indexes;
}

void writeDigestIndex(const QString& folder, DigestIndex index) {
    const std::set<std::int64_t> ranks = ranksOfIndex(index);
    const QByteArray hash = QCryptographicHash::hash(formatRanges(ranks).toUtf8(), QCryptographicHash::Sha256);
    const QString path = folder + "/index-" + hash.first(6).toHex() + ".digest";
    const StringPool noStrings;
    const StackTree noStacks;
    ColumnWriter writer(noStrings, noStacks);
    storeOne(writer, "index", index);
    writer.save(path);
    Diagnostics unreadable;
    for (const auto& [otherPath, other] : readDigestIndexes(folder, unreadable))
        if (otherPath != path && std::ranges::includes(ranks, ranksOfIndex(other)))
            QFile::remove(otherPath);
}

Run runOfDigests(const QString& path) {
    if (rankOfDigest(path))
        return {{captureOfDigest(path)}};
    const QString folder = isDigestName(path) ? QFileInfo(path).path() : path;
    Run run{.digestFolder = folder};
    const std::map<QString, DigestIndex> indexes = readDigestIndexes(folder, run.diagnostics);
    // Its loader then refuses it, and other runs beside it still open.
    if (const auto newer = std::ranges::find(run.diagnostics, newerDigestCode, &Diagnostic::code);
        newer != run.diagnostics.end())
        return {.captures = {captureOfDigest(newer->file)}, .digestFolder = folder};

    std::map<std::int64_t, Capture> captures;
    for (const QString& file : digestsStartingWith(folder, "rank-"))
        captures[*rankOfDigest(file)] = captureOfDigest(file);
    std::set<std::int64_t> missing;
    std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
    for (const auto& [indexPath, index] : indexes) {
        for (const DigestIndex::Entry& entry : index.ranks) {
            if (const auto found = captures.find(entry.rank); found == captures.end()) {
                missing.insert(entry.rank);
            } else {
                found->second.folder = entry.folder;
                found->second.info.endTime = index.endTime;
                found->second.digestStamps << entry.stamp;
            }
        }
        // A run is known by its lowest rank.
        if (const auto first = index.ranks.empty() ? 0 : index.ranks.front().rank; first < lowest) {
            lowest = first;
            run.digestedName = index.run;
            run.digestedIdentity = index.identity;
        }
        if (index.hasSummary)
            run.summary = readClusterSummary(folder + '/' + copiedSummaryName);
        run.diagnostics.insert(run.diagnostics.end(), index.diagnostics.begin(), index.diagnostics.end());
    }
    std::set<std::int64_t> unlisted;
    for (auto& [rank, capture] : captures) {
        if (capture.digestStamps.isEmpty())
            unlisted.insert(rank);
        run.captures.push_back(std::move(capture));
    }

    const auto lose = [&](const Text& cause) {
        run.diagnostics.push_back({"missing-digest", Diagnostic::Level::Loss, folder, cause, howToCompleteDigests()});
    };
    if (!missing.empty())
        lose(Text::tr("The digests of these ranks are missing: %1.").arg(formatRanges(missing)));
    if (!unlisted.empty())
        lose(Text::tr("The index of these ranks is missing, so other digests may be missing too: %1.")
                 .arg(formatRanges(unlisted)));
    if (const std::set<std::int64_t> silent = silentNodes(indexes); !silent.empty())
        lose(Text::tr("The nodes of these tasks wrote nothing: %1.").arg(formatRanges(silent)));
    if (!run.summary && std::ranges::any_of(indexes, [](const auto& entry) { return entry.second.hasSummary; }))
        lose(Text::tr("The copy of the cluster summary is missing."));
    if (areOfSeveralRuns(indexes))
        run.diagnostics.push_back({"mixed-digest", Diagnostic::Level::Loss, folder,
                                   Text::tr("These digests come from runs that ended more than an hour apart."),
                                   Text::tr("Digest each run into a folder of its own.")});
    return run;
}

QStringList sourcesOfDigests(const QStringList& files) {
    std::map<QString, QString> oneOfFolder;
    for (const QString& file : files)
        if (isDigestName(file))
            oneOfFolder.try_emplace(QFileInfo(file).path(), file);
    std::set<QString> sources;
    // A file or a folder of results is read with what lies around it.
    const auto add = [&sources](const QString& source, const QString& capture) {
        sources.insert(source);
        if (!capture.startsWith(source + '/'))
            sources.insert(capture.section('/', 0, -2));
    };
    for (const auto& [folder, file] : oneOfFolder) {
        Diagnostics unreadable;
        for (const auto& [path, index] : readDigestIndexes(folder, unreadable))
            add(index.source, index.ranks.empty() ? index.source : index.ranks.front().folder);
        try {
            const DigestOrigin origin = originOfDigest(file);
            add(origin.source, origin.folder);
        } catch (const Error&) {
            // It has gone since it was read, and the index tells the same.
            continue;
        }
    }
    return {sources.begin(), sources.end()};
}

Error outdatedDigest(const QString& path) {
    return {"outdated-digest", path,
            Text::tr("This digest does not match the files that the index lists for its rank."),
            howToCompleteDigests()};
}

} // namespace npulens
