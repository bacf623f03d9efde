#include "core/runs/run_watch.h"

#include "core/runs/file_stamps.h"
#include "core/runs/run_trend.h"

#include <QDateTime>
#include <QFile>

namespace npulens {
namespace {

/// A copy that has stalled leaves a file that ends in the middle of a line, a list or a page.
bool endsWhole(const QString& path) {
    constexpr qint64 smallestPage = 512;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || file.size() == 0 || !file.seek(std::max<qint64>(0, file.size() - 64)))
        return false;
    const QByteArray tail = file.readAll();
    if (path.endsWith(".json"))
        return tail.trimmed().endsWith(']') || tail.trimmed().endsWith('}');
    if (path.endsWith(".db"))
        return file.size() % smallestPage == 0 && !QFile::exists(path + "-journal");
    return !path.endsWith(".csv") || tail.endsWith('\n');
}

std::set<FileKind> kindsOfAllRanks(const Run& run) {
    std::set<FileKind> kinds;
    for (const Capture& capture : run.captures)
        for (const auto& [kind, paths] : capture.files)
            if (std::ranges::all_of(run.captures, [wanted = kind](const Capture& other) { return other.has(wanted); }))
                kinds.insert(kind);
    return kinds;
}

/// The profiler writes rank after rank and file after file, with long pauses. The run before shows what is to come,
/// also where the user captures only some ranks.
bool seemsWhole(const FoundRun& found, const Run& run, const FoundRun* before) {
    const Run* earlier = before != nullptr && before->run ? &*before->run : nullptr;
    const bool isSameJob = earlier != nullptr && before->entry.worldSize == found.entry.worldSize;
    const std::int64_t ranks = isSameJob ? std::ssize(before->entry.ranks) : found.entry.worldSize;
    const std::set<FileKind> kinds = kindsOfAllRanks(run);
    const auto hasNoMore = [&kinds](const Capture& capture) {
        return capture.hasMeasurements() && capture.files.size() == kinds.size();
    };
    return std::ssize(found.entry.ranks) >= ranks && std::ranges::all_of(run.captures, hasNoMore) &&
           (earlier == nullptr || std::ranges::includes(kinds, kindsOfAllRanks(*earlier))) &&
           std::ranges::all_of(found.files(), endsWhole);
}

} // namespace

RunWatch::RunWatch(QString folder, std::optional<QSet<QString>> known, std::chrono::milliseconds patience)
    : m_folder(std::move(folder)), m_knowsRuns(known.has_value()), m_known(std::move(known).value_or(QSet<QString>())),
      m_patience(patience), m_start(QDateTime::currentMSecsSinceEpoch()) {}

RunWatch::News RunWatch::look(Progress& progress) {
    const QString stamp = stampOfTree(m_folder, progress);
    const bool isChanging = stamp != m_stamp;
    News news{.hasChanged = m_wasChanging && !isChanging};
    if (isChanging || !m_waiting.isEmpty())
        lookAtRuns(news, progress);
    news.hasChanged = news.hasChanged || !news.arrivals.empty();
    m_wasChanging = isChanging && !m_stamp.isEmpty();
    m_stamp = stamp;
    return news;
}

void RunWatch::lookAtRuns(News& news, Progress& progress) {
    const std::vector<FoundRun> found = scanRuns(m_folder, progress);
    const bool isFirstLook = m_stamp.isEmpty();
    QMap<QString, Waiting> waiting;
    RunEntries all = m_packed;
    std::vector<const FoundRun*> resting;
    for (const FoundRun& each : found) {
        if (each.run)
            all.push_back(each.entry);
        const QString name = each.isArchive ? stampOfFiles(each.files()) : each.entry.id;
        if (name.isEmpty() || m_known.contains(name))
            continue;
        if (isFirstLook &&
            (each.isArchive ? QFileInfo(each.entry.path).metadataChangeTime().toMSecsSinceEpoch() < m_start
                            : !m_knowsRuns)) {
            m_known.insert(name);
            continue;
        }
        const QString key = each.entry.key();
        const QString stamp = stampOfFiles(each.files());
        const bool rests = m_waiting.value(key).stamp == stamp;
        waiting[key] = rests ? m_waiting[key] : Waiting{stamp, QDeadlineTimer(m_patience)};
        if (rests)
            resting.push_back(&each);
    }

    QMap<QString, bool> arrived;
    for (const FoundRun* each : resting) {
        if (!each->isArchive)
            continue;
        // One that is cut short yields nothing, and has another stamp when it has grown.
        m_known.insert(waiting.take(each->entry.key()).stamp);
        for (const RunEntry& entry : openArchive(each->entry, progress)) {
            all.push_back(m_packed.emplace_back(entry));
            arrived[entry.key()] = true;
        }
    }
    sortNewestFirst(all);
    const auto foundAs = [&found](const QString& key) -> const FoundRun* {
        const auto match = std::ranges::find(found, key, [](const FoundRun& each) { return each.entry.key(); });
        return match != found.end() ? &*match : nullptr;
    };
    for (std::size_t index = all.size(); index-- > 0 && !resting.empty();) {
        const QString key = all[index].key();
        const auto rested = std::ranges::find(resting, key, [](const FoundRun* each) { return each->entry.key(); });
        if (rested == resting.end() && !arrived.contains(key))
            continue;
        const std::optional<std::size_t> previous = previousRun(all, index);
        const bool isWhole = arrived.contains(key) ||
                             seemsWhole(**rested, *(*rested)->run, previous ? foundAs(all[*previous].key()) : nullptr);
        if (!isWhole && !waiting[key].giveUp.hasExpired())
            continue;
        waiting.remove(key);
        m_known.insert(all[index].id);
        news.arrivals.push_back({all[index], previous ? std::optional(all[*previous]) : std::nullopt, isWhole});
    }
    m_waiting = waiting;
}

RunEntries RunWatch::openArchive(const RunEntry& archive, Progress& progress) const {
    RunEntries runs;
    try {
        scanArchive(archive, progress, [&](const FoundRun& found) {
            if (found.entry.canOpen() && found.entry.problem.isEmpty() && !m_known.contains(found.entry.id))
                runs.push_back(found.entry);
        });
    } catch (const Error&) {
        // Its row in the list gives the reason.
    }
    return runs;
}

} // namespace npulens
