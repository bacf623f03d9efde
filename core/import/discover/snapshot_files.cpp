#include "core/import/discover/snapshot_files.h"

#include "core/import/discover/capture_info.h"
#include "core/import/discover/unpack.h"
#include "core/io/pickle.h"

#include <QDir>
#include <QRegularExpression>

namespace npulens {
namespace {

constexpr qint64 headOfPickle = 16 << 10;

bool isHeadOfSnapshot(const QByteArray& head) {
    return Pickle::beginsLikeOne(head) &&
           (head.contains("device_traces") || (head.contains("total_size") && head.contains("segment")));
}

/// The small integer after the first key "device" and its entry in the memo.
std::optional<std::int64_t> deviceInHead(const QByteArray& head) {
    static const QRegularExpression field(R"(device(?:\x94|q.)K(.))", QRegularExpression::DotMatchesEverythingOption);
    const auto match = field.match(QString::fromLatin1(head));
    return match.hasMatch() ? std::optional<std::int64_t>(match.captured(1).at(0).unicode()) : std::nullopt;
}

Capture captureOfSnapshot(const QString& path, const QByteArray& head) {
    Capture capture{.folder = path, .standing = Standing::MemorySnapshot};
    capture.files[FileKind::MemorySnapshot] << path;
    describeCapture(capture);
    if (!capture.info.rank) {
        static const QRegularExpression folderOfRank(R"(^rank[_-]?(\d{1,9})$)",
                                                     QRegularExpression::CaseInsensitiveOption);
        if (const auto match = folderOfRank.match(QFileInfo(path).dir().dirName()); match.hasMatch())
            capture.info.rank = match.captured(1).toLongLong();
    }
    capture.device = deviceInHead(head);
    return capture;
}

/// Where the names differ only in a last number that counts from 0, it is taken for the rank.
void numberByNames(std::vector<Capture>& captures) {
    static const QRegularExpression lastNumber(R"(^(.*?)(\d{1,9})\D*$)");
    std::set<QString> beginnings;
    std::map<std::int64_t, Capture*> numbered;
    for (Capture& capture : captures) {
        const auto match = lastNumber.match(QFileInfo(capture.folder).fileName());
        if (capture.info.rank || !match.hasMatch())
            return;
        if (static const QRegularExpression ofTime(R"((step|iter|iteration|epoch|batch)[_-]?$)",
                                                   QRegularExpression::CaseInsensitiveOption);
            match.captured(1).contains(ofTime))
            return;
        beginnings.insert(match.captured(1));
        numbered[match.captured(2).toLongLong()] = &capture;
    }
    if (captures.size() < 2 || beginnings.size() > 1 || numbered.size() < captures.size() ||
        numbered.rbegin()->first != std::ssize(captures) - 1)
        return;
    for (const auto& [number, capture] : numbered)
        capture->info.rank = number;
    numbered[0]->diagnostics.push_back({"assumed-ranks",
                                        Diagnostic::Level::Note,
                                        QFileInfo(captures[0].folder).path(),
                                        Text::tr("The numbers in the snapshots' names are used as their ranks."),
                                        {}});
}

} // namespace

bool isNamedLikePickle(const QString& name) {
    static const QRegularExpression suffix(R"(\.(pickle|pkl)(\.gz)?$)", QRegularExpression::CaseInsensitiveOption);
    return name.contains(suffix);
}

bool holdsLeftoversOfSnapshots(const QString& folder) {
    const QDir dir(folder);
    if (!dir.exists("FRAMEWORK") || dir.exists("ASCEND_PROFILER_OUTPUT"))
        return false;
    const QStringList names = dir.entryList(QDir::Files);
    return std::ranges::any_of(names, isNamedLikePickle) &&
           std::ranges::none_of(names, [](const QString& name) { return name.startsWith("profiler_info"); });
}

std::optional<Capture> readSnapshotFile(const QString& path) {
    const QByteArray head = readHead(path, headOfPickle);
    if (!Pickle::beginsLikeOne(head) && (head.isEmpty() || !isNamedLikePickle(path)))
        return std::nullopt;
    return captureOfSnapshot(path, head);
}

std::vector<Capture> readSnapshotsIn(const QString& folder, const Progress& progress) {
    std::vector<Capture> captures;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        progress.throwIfCancelled();
        if (!isNamedLikePickle(entry.fileName()) && !entry.fileName().contains("snap", Qt::CaseInsensitive))
            continue;
        // One that is empty or may not be read is a loss, unless it may be any other pickle.
        static const QRegularExpression telling("snap|rank", QRegularExpression::CaseInsensitiveOption);
        const QByteArray head = readHead(entry.filePath(), headOfPickle);
        if (head.isEmpty() ? isNamedLikePickle(entry.fileName()) && entry.fileName().contains(telling)
                           : isHeadOfSnapshot(head))
            captures.push_back(captureOfSnapshot(entry.filePath(), head));
    }
    numberByNames(captures);
    return captures;
}

Diagnostic snapshotBeside(const QString& path) {
    return {"memory-snapshot", Diagnostic::Level::Note, path,
            Text::tr("This memory snapshot is not part of the run that is shown."),
            Text::tr("Open the file itself, or choose it in the toolbar or with --run.")};
}

} // namespace npulens
