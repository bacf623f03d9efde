#include "core/import/assemble/summary_loader.h"

#include "core/base/format.h"
#include "core/import/database/communication_database.h"
#include "core/import/discover/job_metadata.h"
#include "core/io/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace npulens {
namespace {

std::vector<ListedGroup> readGroupJson(const QString& path) {
    const QJsonDocument document = QJsonDocument::fromJson(readSmallText(path));
    if (!document.isObject())
        throw Error("unreadable-file", path, Text::tr("The file is not a valid JSON object."),
                    Text::tr("Copy it from the server again, or export the capture again."));
    std::vector<ListedGroup> groups;
    const QJsonArray entries = document["comm_group_parallel_info"].toArray();
    for (const QJsonValue entry : entries)
        groups.push_back({entry["group_name"].toString(), entry["group_id"].toString(), entry["pg_name"].toString(),
                          parseMembers(QJsonDocument(entry["rank_set"].toArray()).toJson(QJsonDocument::Compact))});
    return groups;
}

} // namespace

SummaryLoader::SummaryLoader(Capture files, const LoadOptions& options, ReadContext context)
    : m_files(std::move(files)), m_options(options), m_context(context), m_summary{m_files.folder} {
    const bool hasText = std::ranges::any_of(m_files.files, [](const auto& entry) { return !isDatabase(entry.first); });
    const bool prefersDatabase = m_files.has(FileKind::ClusterDatabase) && (options.forClusterOutput || !hasText);
    const bool fromDatabase = options.source == Source::Auto ? prefersDatabase : options.source == Source::Database;
    std::erase_if(m_files.files, [fromDatabase](const auto& entry) { return isDatabase(entry.first) != fromDatabase; });
    read(FileKind::ClusterStepTimes, [this](const QString& path) { m_steps = readClusterStepCsv(path, m_context); });
    read(FileKind::ClusterDatabase,
         [this](const QString& path) { m_steps = readClusterDatabaseSteps(Database(path), m_context); });
}

void SummaryLoader::read(FileKind kind, const std::function<void(const QString&)>& reader) {
    if (!m_files.has(kind))
        return;
    try {
        reader(m_files.files[kind].first());
        m_summary.files << m_files.files[kind].first();
        m_summary.files.removeDuplicates();
    } catch (const Error& error) {
        m_context.diagnostics.push_back(error.diagnostic());
        m_files.files.erase(kind);
    }
}

/// No two runs compute for the same time to the microsecond.
bool SummaryLoader::describes(const Rank& rank) const {
    const auto summarised = m_steps.ofRank.find(rank.id);
    if (summarised == m_steps.ofRank.end() || rank.profilerSteps.empty())
        return true;
    return std::ranges::any_of(summarised->second, [&](const StepTime& theirs) {
        const auto agrees = [&](const StepTime& own) {
            return own.step == theirs.step && std::abs(own.compute - theirs.compute) <= 1000;
        };
        return std::ranges::any_of(rank.profilerSteps, agrees);
    });
}

void SummaryLoader::readText() {
    std::vector<ListedGroup>& groups = m_summary.layout.groups;
    for (const auto& [kind, paths] : m_files.files)
        m_context.progress.expect(
            kind == FileKind::ClusterCalls || kind == FileKind::ClusterLinks ? QFileInfo(paths.first()).size() : 0);
    read(FileKind::ClusterGroups, [&](const QString& path) { groups = readGroupJson(path); });
    read(FileKind::ClusterCalls, [&](const QString& path) { m_calls = readClusterCallJson(path, groups, m_context); });
    read(FileKind::ClusterLinks,
         [&](const QString& path) { m_summary.links = readClusterLinkJson(path, groups, m_context); });
}

void SummaryLoader::readDatabase(const Database& database) {
    CaptureInfo job;
    database.forEachRow("ClusterBaseInfo", {"key", "value"},
                        [&](const SqlRow& row) { readJobMetadata(row.text(0), row.text(1), job); });
    m_summary.layout = job.layout;
    database.forEachRow(
        "CommunicationGroupMapping", {"group_name", "group_id", "pg_name", "rank_set"}, [this](const SqlRow& row) {
            m_summary.layout.groups.push_back({row.text(0), row.text(1), row.text(2), parseMembers(row.text(3))});
        });
    for (const auto& [hash, members] : readOldClusterDatabaseGroups(database))
        m_summary.layout.groups.push_back({.hash = hash, .members = parseMembers(members)});
    QHash<QString, QString> hostNames;
    database.forEachRow("HostInfo", {"hostUid", "hostName"},
                        [&](const SqlRow& row) { hostNames.insert(row.text(0), row.text(1)); });
    database.forEachRow("RankDeviceMap", {"rankId", "deviceId", "hostUid"}, [&](const SqlRow& row) {
        m_hosts[row.id(0)] = {.host = hostNames.value(row.text(2)), .hostUid = row.text(2), .device = row.integer(1)};
    });
    m_calls = readClusterDatabaseCalls(database, m_context);
    m_summary.links = readClusterDatabaseLinks(database, m_context);
}

void SummaryLoader::addRanks(Profile& profile, const StepPlacer& placeInSteps) {
    std::map<std::int64_t, Rank> ranks;
    for (Rank& rank : profile.ranks)
        ranks[rank.id] = std::move(rank);
    const auto rankOf = [&](std::int64_t id) -> Rank& {
        m_summary.ranks.insert(id);
        return ranks
            .try_emplace(id, Rank{.id = id,
                                  .folder = m_summary.folder,
                                  .files = m_summary.files,
                                  .info = m_hosts[id],
                                  .launchData = LaunchData::NoTrace,
                                  .isOnlySummarised = true})
            .first->second;
    };
    for (const auto& [id, times] : m_steps.ofRank) {
        if (Rank& rank = rankOf(id); rank.profilerSteps.empty()) {
            rank.stepTimes = times;
            placeInSteps(rank, {}, m_context.strings, m_context.diagnostics);
        }
    }
    for (auto& [id, calls] : m_calls)
        rankOf(id).calls = std::make_shared<const CallTable>(std::move(calls));
    if (m_summary.ranks.empty())
        for (const LinkRecord& link : m_summary.links)
            rankOf(link.source);

    profile.ranks.clear();
    for (auto& [id, rank] : ranks)
        profile.ranks.push_back(std::move(rank));
}

bool SummaryLoader::addsTo(const Profile& profile, bool isRead) const {
    const auto adds = [&](const auto& entry) {
        const Rank* own = profile.findRank(entry.first);
        if (own == nullptr)
            return m_options.ranks.empty() || m_options.ranks.contains(entry.first);
        return (own->profilerSteps.empty() && m_steps.ofRank.contains(own->id)) ||
               (!own->calls && (!isRead || m_calls.contains(own->id)));
    };
    return profile.ranks.empty() || (!isRead && m_steps.ofRank.empty()) || std::ranges::any_of(m_steps.ofRank, adds) ||
           std::ranges::any_of(m_calls, adds) ||
           (!m_summary.links.empty() &&
            std::ranges::none_of(profile.ranks, [](const Rank& rank) { return rank.links != nullptr; }));
}

std::set<std::int64_t> SummaryLoader::supply(Profile& profile, const StepPlacer& placeInSteps) {
    if (const auto other =
            std::ranges::find_if_not(profile.ranks, [this](const Rank& rank) { return describes(rank); });
        other != profile.ranks.end()) {
        m_context.diagnostics.push_back(
            {"other-summary", Diagnostic::Level::Note, m_summary.folder,
             Text::tr("This cluster summary was left out: its step times for rank %1 belong to another run.")
                 .arg(other->id),
             Text::tr("To see it, open its folder.")});
        return {};
    }
    if (!addsTo(profile, false))
        return {};

    readText();
    read(FileKind::ClusterDatabase, [this](const QString& path) { readDatabase(Database(path, &m_context.progress)); });
    if (!addsTo(profile, true))
        return {};
    const std::set<std::int64_t> withFolders = profile.rankIds();
    addRanks(profile, placeInSteps);
    std::set<std::int64_t> known = profile.rankIds();
    std::erase_if(profile.ranks,
                  [this](const Rank& rank) { return !m_options.ranks.empty() && !m_options.ranks.contains(rank.id); });
    m_summary.stages = std::move(m_steps.stages);
    m_summary.indices = std::move(m_steps.indices);
    profile.summary = std::make_shared<const ClusterSummary>(std::move(m_summary));
    if (!withFolders.empty())
        m_context.diagnostics.push_back({"summary-used",
                                         Diagnostic::Level::Note,
                                         profile.summary->folder,
                                         Text::tr("This cluster summary supplies communication and step times. "
                                                  "Operators come from the folders of ranks %1.")
                                             .arg(formatRanges(withFolders)),
                                         {}});
    return known;
}

ClusterSteps summarisedSteps(const Capture& summary, Source source) {
    StringPool strings;
    StackTree stacks;
    Progress progress;
    Diagnostics unheeded;
    const LoadOptions options{source};
    return SummaryLoader(summary, options, {strings, stacks, progress, unheeded}).steps();
}

} // namespace npulens
