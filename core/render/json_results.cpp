#include "core/render/json_results.h"

#include "core/analyses/cluster/cluster_tables.h"
#include "core/derive/cluster/resolve.h"
#include "core/render/table_writers.h"
#include "core/result/operator_tables.h"

#include <QJsonDocument>

namespace npulens {
namespace {

QJsonArray numbers(const std::set<std::int64_t>& values) {
    QJsonArray array;
    for (const std::int64_t value : values)
        array.append(qint64{value});
    return array;
}

QJsonValue numberOrNull(const std::optional<std::int64_t>& value) {
    return value ? QJsonValue(qint64{*value}) : QJsonValue();
}

QJsonObject typeJson(const Dataset& data, const Evidence& evidence) {
    return {{"type", data.text(static_cast<StringId>(keyValue(data, GroupKey::Type, evidence.example)))},
            {"count", qint64{evidence.statistics.count}},
            {"total_ns", qint64{evidence.statistics.total}},
            {"lost_ns", numberOrNull(evidence.lost)}};
}

QJsonObject findingJson(const Dataset& data, const Finding& finding, Language language) {
    QJsonArray types;
    for (const CulpritType& type : finding.types)
        types.append(typeJson(data, type));
    QJsonArray setAside;
    for (const Evidence& other : finding.setAside)
        setAside.append(typeJson(data, other));
    QJsonArray links;
    for (const auto& [source, target] : finding.links)
        links.append(QJsonArray{qint64{source}, qint64{target}});
    QJsonArray evidence;
    for (const Table& table : finding.evidence)
        evidence.append(QJsonObject{{"title", table.title.in(language)}, {"rows", toJson(table, language)}});
    return {{"id", finding.id},
            {"severity", severityName(finding.severity)},
            {"title", finding.title.in(language)},
            {"summary", Text::sentences(finding.summary).in(language)},
            {"ranks", numbers(finding.ranks)},
            {"links", links},
            {"category", categoryNames[static_cast<int>(finding.category)]},
            {"line", data.text(data.ownFrame(finding.stack))},
            {"stack", QJsonArray::fromStringList(data.frames(finding.stack))},
            {"evidence", evidence},
            {"remedy", describeRemedies(finding.remedies).in(language)},
            {"lost_ns", numberOrNull(finding.lost)},
            {"lost_per", finding.lostIsPerStep ? "step" : "capture"},
            {"types", types},
            {"groups", toJson(culpritTable(data, finding), language)},
            {"set_aside", setAside}};
}

} // namespace

QJsonObject overviewJson(const Dataset& data, const Overview& overview, Language language) {
    const Profile& profile = data.profile();
    QJsonArray ranks;
    qint64 kernels = 0;
    qint64 total = 0;
    for (const auto row : toJson(overview.ranks, language)) {
        QJsonObject object = row.toObject();
        const Rank& rank = *std::ranges::find(profile.ranks, object["rank"].toInteger(), &Rank::id);
        object.insert("rank_is_assumed", rank.idIsAssumed);
        object.insert("devices", numbers(rank.devices()));
        object.insert("files", QJsonArray::fromStringList(rank.files));
        object.insert("framework", rank.info.framework);
        object.insert("cann_version", rank.info.cannVersion);
        object.insert("level", rank.info.level);
        object.insert("synthetic", rank.info.synthetic);
        const std::int64_t stage = clusterOf(profile).places[&rank - profile.ranks.data()].stage;
        object.insert("host", rank.info.host);
        object.insert("stage", numberOrNull(stage == noId ? std::nullopt : std::optional(stage)));
        kernels += object["kernel_count"].toInteger();
        total += object["total_ns"].toInteger();
        ranks.append(object);
    }
    QJsonArray runs;
    for (const RunSummary& run : profile.runs)
        runs.append(QJsonObject{{"run", runs.size() + 1}, {"name", run.name}, {"ranks", numbers(run.ranks)}});
    return {{"path", profile.path},
            {"run", static_cast<qint64>(profile.run) + 1},
            {"runs", runs},
            {"ranks", ranks},
            {"steps", numbers(profile.steps())},
            {"missing_ranks", numbers(clusterOf(profile).missingRanks)},
            {"groups", toJson(communicationGroupTable(profile, {}), language)},
            {"kernel_count", kernels},
            {"total_ns", total},
            {"step_times", toJson(overview.steps, language)},
            {"cores", toJson(overview.cores, language)},
            {"breakdown", toJson(overview.breakdown, language)}};
}

QJsonObject adviceJson(const Dataset& data, const Advice& advice, Language language) {
    QJsonArray findings;
    for (const Finding& finding : advice.findings)
        findings.append(findingJson(data, finding, language));
    QJsonArray clean;
    for (const Passed& passed : advice.passed)
        clean.append(QJsonObject{{"id", passed.id}, {"summary", passed.summary.in(language)}});
    QJsonArray notRun;
    for (const NotRun& check : advice.notRun)
        notRun.append(QJsonObject{{"id", check.id}, {"reason", check.reason.in(language)}});
    return {{"findings", findings}, {"clean", clean}, {"not_run", notRun}, {"capture", advice.captureSnippet}};
}

QByteArray jsonDocument(QJsonObject result, const Diagnostics& all, Language language) {
    QJsonArray diagnostics;
    for (const Diagnostic& diagnostic : all)
        diagnostics.append(QJsonObject{
            {"code", diagnostic.code}, {"file", diagnostic.file}, {"message", diagnostic.message().in(language)}});
    result.insert("diagnostics", diagnostics);
    result.insert("partial", isPartial(all));
    return QJsonDocument(result).toJson();
}

} // namespace npulens
