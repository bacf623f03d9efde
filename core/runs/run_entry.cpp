#include "core/runs/run_entry.h"

#include "core/base/format.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace npulens {
namespace {

QJsonArray stored(const Text& text) {
    return {text.in(Language::English), text.in(Language::Chinese)};
}

Text storedText(const QJsonValue& value) {
    return Text::rule({value[0].toString(), value[1].toString()});
}

QJsonArray stored(const Spread& spread) {
    return {spread.mean, spread.deviation, qint64{spread.count}, qint64{spread.freedom}};
}

Spread storedSpread(const QJsonValue& value) {
    return {value[0].toDouble(), value[1].toDouble(), value[2].toInteger(), value[3].toInteger()};
}

QJsonValue stored(const std::optional<std::int64_t>& number) {
    return number ? QJsonValue(qint64{*number}) : QJsonValue();
}

std::optional<std::int64_t> storedNumber(const QJsonValue& value) {
    return value.isDouble() ? std::optional<std::int64_t>(value.toInteger()) : std::nullopt;
}

std::set<std::int64_t> storedSet(const QJsonValue& value) {
    return parseRanges(value.toString()).value_or(std::set<std::int64_t>());
}

QJsonObject stored(const RunFigures& figures) {
    QJsonObject object{{"memory", stored(figures.peakMemory)},
                       {"finding_id", figures.findingId},
                       {"finding", stored(figures.finding)},
                       {"types", formatRanges(figures.kernelTypes)},
                       {"profiler", QJsonArray{figures.profiler[0], figures.profiler[1]}}};
    if (const auto& step = figures.step)
        object["step"] = QJsonArray{step->lacksTail, stored(step->step), stored(step->withoutTail)};
    if (const auto& tokens = figures.tokens)
        object["tokens"] =
            QJsonArray{qint64{tokens->tokens}, qint64{tokens->devices}, tokens->serves, tokens->isExtrapolated};
    if (figures.mfu)
        object["mfu"] = *figures.mfu;
    return object;
}

RunFigures storedFigures(const QJsonValue& value) {
    RunFigures figures{.peakMemory = storedNumber(value["memory"]),
                       .findingId = value["finding_id"].toString(),
                       .finding = storedText(value["finding"]),
                       .kernelTypes = storedSet(value["types"]),
                       .profiler = {value["profiler"][0].toString(), value["profiler"][1].toString()}};
    if (const QJsonValue step = value["step"]; step.isArray())
        figures.step = StepSpread{storedSpread(step[1]), storedSpread(step[2]), step[0].toBool()};
    if (const QJsonValue tokens = value["tokens"]; tokens.isArray())
        figures.tokens =
            StepTokens{tokens[0].toInteger(), tokens[1].toInteger(), tokens[2].toBool(), tokens[3].toBool()};
    if (value["mfu"].isDouble())
        figures.mfu = value["mfu"].toDouble();
    return figures;
}

} // namespace

void sortNewestFirst(RunEntries& runs) {
    std::ranges::stable_sort(runs, std::greater(), [](const RunEntry& run) {
        return std::tuple(run.captured.value_or(run.written), run.measured / 1'000'000'000, run.written, run.name);
    });
}

QStringList idsOf(const RunEntries& runs) {
    QStringList ids;
    for (const RunEntry& run : runs)
        if (!run.id.isEmpty())
            ids << run.id;
    return ids;
}

QByteArray storedForm(const RunEntries& runs) {
    QJsonArray all;
    for (const RunEntry& run : runs)
        all.append(QJsonObject{{"name", run.name},
                               {"path", run.path},
                               {"id", run.id},
                               {"selector", run.selector},
                               {"number", qint64{run.number}},
                               {"captured", stored(run.captured)},
                               {"zone", run.hasTimeZone},
                               {"measured", qint64{run.measured}},
                               {"written", qint64{run.written}},
                               {"ranks", formatRanges(run.ranks)},
                               {"world", qint64{run.worldSize}},
                               {"state", static_cast<int>(run.state)},
                               {"problem", stored(run.problem)},
                               {"figures", stored(run.figures)},
                               {"standing", static_cast<int>(run.standing)}});
    return QJsonDocument(all).toJson(QJsonDocument::Compact);
}

RunEntries fromStoredForm(const QByteArray& content) {
    const QJsonArray all = QJsonDocument::fromJson(content).array();
    RunEntries runs;
    runs.reserve(static_cast<std::size_t>(all.size()));
    for (const auto each : all) {
        const QJsonValue run = each;
        runs.push_back(
            {run["name"].toString(), run["path"].toString(), run["id"].toString(), run["selector"].toString(),
             run["number"].toInteger(), storedNumber(run["captured"]), run["zone"].toBool(),
             run["measured"].toInteger(), run["written"].toInteger(), storedSet(run["ranks"]), run["world"].toInteger(),
             static_cast<RunEntry::State>(
                 std::clamp(run["state"].toInt(), 0, static_cast<int>(RunEntry::State::Unreadable))),
             storedText(run["problem"]), storedFigures(run["figures"]),
             static_cast<Standing>(std::clamp(run["standing"].toInt(), 0, static_cast<int>(Standing::Whole)))});
    }
    return runs;
}

} // namespace npulens
