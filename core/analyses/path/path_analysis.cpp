#include "core/analyses/path/path_analysis.h"

#include "core/analyses/path/long_waits.h"
#include "core/analyses/path/path_chart.h"
#include "core/analyses/path/path_parts.h"
#include "core/base/append.h"
#include "core/base/format.h"
#include "core/derive/replay/prediction.h"
#include "core/query/cluster_selection.h"

namespace npulens {
namespace {

using Audience = Column::Audience;
using Kind = Column::Kind;

/// The parts of the path under one set of keys.
struct PathSums {
    const char* name;
    Text title;
    std::vector<Column> columns;
    /// Parts with the same identity are one row. It also orders rows of equal time.
    std::function<QString(const PathPart&)> identityOf;
    std::function<Row(const PathPart&)> cellsOf;
    std::function<std::optional<Filter>(const PathPart&)> kernelsOf;
};

Listing listPathSums(const std::vector<PathPart>& parts, const PathSums& sums, Ns step, std::size_t most) {
    std::map<QString, PathPart> merged;
    for (const PathPart& part : parts) {
        const auto [place, isNew] = merged.try_emplace(sums.identityOf(part), part);
        place->second.time += isNew ? 0 : part.time;
        place->second.isKernel = place->second.isKernel || part.isKernel;
    }
    std::vector<PathPart> rows;
    for (auto& [identity, part] : merged)
        if (part.time > 0)
            rows.push_back(std::move(part));
    std::ranges::stable_sort(rows, std::greater(), &PathPart::time);
    rows.resize(std::min(rows.size(), most));
    Table table{sums.title, sums.columns};
    append(table.columns,
           {{"ns", Text::tr("On the path"), Kind::Duration, Audience::All,
             Text::tr("Its time on the critical path, averaged over the steps if there are any.")},
            {"share", Text::tr("Share"), Kind::Share, Audience::All, Text::tr("Its share of the step.")}});
    for (const PathPart& part : rows) {
        Row row = sums.cellsOf(part);
        append(row, {part.time, shareOf(part.time, step)});
        table.rows.push_back(std::move(row));
    }
    if (sums.kernelsOf)
        table.leadOf = [rows, kernelsOf = sums.kernelsOf](std::size_t row) -> std::shared_ptr<const Lead> {
            const std::optional<Filter> filter = rows[row].isKernel ? kernelsOf(rows[row]) : std::nullopt;
            return filter ? std::make_shared<const Lead>(Lead{.filter = *filter}) : nullptr;
        };
    return {sums.name, std::move(table)};
}

std::vector<PathSums> pathSumsOf(const std::shared_ptr<const Dataset>& data, const Filter& scope) {
    const Column kind{"kind", Text::tr("Kind"), Kind::Text, Audience::Programs};
    const Column kindTitle{"kind_title", Text::tr("Kind"), Kind::Text, Audience::Readers,
                           Text::tr("The kind of work on this part of the path.")};
    const Column type{"type", Text::tr("Type"), Kind::Text, Audience::Programs};
    const Column typeTitle{"type_title", Text::tr("Type"), Kind::Text, Audience::Readers,
                           Text::tr("The kind of kernel or operator, or what else takes the time.")};
    const Column rank{"rank", Text::tr("Rank"), Kind::Id};
    const auto keyOf = [](const PathPart& part) { return pathKindKeys[static_cast<int>(part.kind)]; };
    const auto idOf = [data](const PathPart& part) { return data->profile().ranks[part.rank].id; };
    const auto where = [steps = scope.steps](GroupKey key, const QString& value, std::set<std::int64_t> ranks = {}) {
        return std::optional(Filter{
            .ranks = std::move(ranks), .steps = steps, .conditions = {{key, Condition::Operator::Equal, value}}});
    };
    return {
        {"parts",
         Text::tr("Path by rank and type"),
         {kind, kindTitle, rank, type, typeTitle},
         [=](const PathPart& part) { return keyOf(part) + QString::number(part.rank) + ' ' + part.type; },
         [=](const PathPart& part) {
             return Row{keyOf(part), pathKindTitle(part.kind), idOf(part), part.type, part.title};
         },
         [=](const PathPart& part) { return where(GroupKey::Type, part.type, {idOf(part)}); }},
        {"kinds",
         Text::tr("Path by kind"),
         {kind, kindTitle},
         keyOf,
         [=](const PathPart& part) {
             return Row{keyOf(part), pathKindTitle(part.kind)};
         }},
        {"types",
         Text::tr("Path by type"),
         {kind, kindTitle, type, typeTitle},
         [=](const PathPart& part) { return keyOf(part) + part.type; },
         [=](const PathPart& part) {
             return Row{keyOf(part), pathKindTitle(part.kind), part.type, part.title};
         },
         [=](const PathPart& part) { return where(GroupKey::Type, part.type); }},
        {"ranks",
         Text::tr("Path by rank"),
         {rank},
         [](const PathPart& part) { return QString::number(part.rank); },
         [=](const PathPart& part) { return Row{idOf(part)}; },
         [=](const PathPart& part) { return where(GroupKey::Rank, QString::number(idOf(part))); }},
        // Each stage numbers its own layers.
        {"layers",
         Text::tr("Path by layer"),
         {{"stage", keyTitle(GroupKey::Stage), Kind::Id},
          {"layer", keyTitle(GroupKey::Layer), Kind::Id, Audience::All,
           Text::tr("The layer's number on its rank. Empty for work outside the layers.")}},
         [data](const PathPart& part) {
             return QString::number(keyValue(*data, GroupKey::Stage, {part.rank, 0})) + ' ' +
                    QString::number(part.layer);
         },
         [data](const PathPart& part) {
             return Row{idCell(static_cast<std::int64_t>(keyValue(*data, GroupKey::Stage, {part.rank, 0}))),
                        idCell(part.layer)};
         },
         [=](const PathPart& part) {
             std::optional<Filter> filter =
                 where(GroupKey::Layer, part.layer == noId ? QString() : QString::number(part.layer));
             filter->conditions.push_back(Condition::like(*data, GroupKey::Stage, {part.rank, 0}));
             return filter;
         }},
        {"lines",
         Text::tr("Path by line"),
         {kind, kindTitle, {"line", keyTitle(GroupKey::Line), Kind::Frame}},
         [=](const PathPart& part) { return keyOf(part) + data->text(part.line); },
         [=](const PathPart& part) {
             return Row{keyOf(part), pathKindTitle(part.kind), data->text(part.line)};
         },
         [=](const PathPart& part) { return where(GroupKey::Line, data->text(part.line)); }},
    };
}

Text describePath(const Profile& profile, const std::vector<PathPart>& parts, Ns step) {
    std::array<Ns, 4> ofKind{};
    Ns idleWithoutHost = 0;
    std::map<std::int64_t, Ns> ofRank;
    for (const PathPart& part : parts) {
        idleWithoutHost += part.type == "idle" && !graphOf(profile).ranks[part.rank].hasHost ? part.time : 0;
        ofKind[static_cast<std::size_t>(part.kind)] += part.time;
        ofRank[profile.ranks[part.rank].id] += part.time;
    }
    const auto [rank, time] = *std::ranges::max_element(ofRank, {}, [](const auto& entry) { return entry.second; });
    Text kinds = (graphOf(profile).hasSteps() ? Text::tr("A step takes %1. Its critical path is %2 compute, %3 "
                                                         "communication, %4 host work and %5 other time.")
                                              : Text::tr("The capture takes %1. Its critical path is %2 compute, %3 "
                                                         "communication, %4 host work and %5 other time."))
                     .arg(formatDuration(step));
    for (const Ns part : ofKind)
        kinds = kinds.arg(formatShare(shareOf(part, step)));
    return Text::sentences(
        {kinds,
         profile.ranks.size() > 1
             ? Text::tr("Rank %1 has the largest share, %2.").arg(rank).arg(formatShare(shareOf(time, step)))
             : Text(),
         idleWithoutHost * 100 >= step ? Text::tr("The other time includes %1 of idle time on ranks without host "
                                                  "events, which usually means that they are host-bound.")
                                             .arg(formatDuration(idleWithoutHost))
                                       : Text()});
}

Result runPath(const Context& context) {
    constexpr std::size_t mostInReport = 10;
    constexpr std::size_t mostWaits = 50;
    const Profile& profile = context.profile();
    const Steps steps = clusterSteps(profile, context.filter);
    const Ns step = checkReplay(profile, steps).measured;
    if (step == 0)
        return {.notice = whyNoReplay()};
    const bool isReport = context.purpose == Purpose::Report;
    const std::vector<PathPart> parts = pathParts(*context.data, steps);
    Section section{Text::tr("Critical path"), {describePath(profile, parts, step)}};
    if (context.purpose != Purpose::Workbook)
        section.blocks.emplace_back(std::make_shared<const Picture>(pathChart(profile, steps)));
    for (const PathSums& sums : pathSumsOf(context.data, context.filter)) {
        const std::string_view name = sums.name;
        const auto has = [&parts](const auto& passes) { return std::ranges::any_of(parts, passes); };
        const bool isKnown = name == "layers"  ? has([](const PathPart& part) { return part.layer != noId; })
                             : name == "lines" ? has([](const PathPart& part) { return part.line != StringId::None; })
                                               : true;
        if (isKnown && (!isReport || name == "types" || name == "lines"))
            section.blocks.emplace_back(listPathSums(parts, sums, step, isReport ? mostInReport : parts.size()));
    }
    section.blocks.emplace_back(
        Listing{"waits", longWaitTable(*context.data, context.filter, isReport ? mostInReport / 2 : mostWaits)});
    // The report has them once, with the what-ifs.
    return {.sections = {std::move(section)},
            .diagnostics = context.purpose == Purpose::Alone ? replayDiagnostics(profile, steps) : Diagnostics(),
            .absentTables = {
                {"layers", Text::tr("No model layers were found on the critical path.")},
                {"lines", Text::tr("Kernels on the critical path have no stacks. Capture with with_stack=True.")}}};
}

} // namespace

Analysis pathAnalysis() {
    return {.id = "path",
            .title = Text::tr("Critical path"),
            .help = Text::tr("Show the chain of work that sets the step time"),
            .examples = {"./profile", "./profile --table types -o path.csv"},
            .run = runPath};
}

} // namespace npulens
