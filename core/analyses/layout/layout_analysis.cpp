#include "core/analyses/layout/layout_analysis.h"

#include "core/analyses/layout/rank_map.h"
#include "core/analyses/layout/rank_metrics.h"
#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/expert_groups.h"
#include "core/derive/pipeline/pipeline.h"

#include <QRegularExpression>

namespace npulens {
namespace {

QStringList foldsIn(const QString& text) {
    static const QRegularExpression separator(R"([\s,，]+)");
    return text.toLower().split(separator, Qt::SkipEmptyParts);
}

bool canFold(RankArrangement arrangement, const QStringList& folds) {
    return std::ranges::all_of(folds, [&](const QString& fold) { return foldsOf(arrangement).contains(fold); });
}

/// The chosen one if it has these dimensions, else the one that has.
RankArrangement arrangementFor(const QString& folds, RankArrangement chosen = RankArrangement::Parallel) {
    for (const RankArrangement arrangement :
         {chosen, RankArrangement::Parallel, RankArrangement::Experts, RankArrangement::Hosts})
        if (canFold(arrangement, foldsIn(folds)))
            return arrangement;
    rejectValue("--fold", folds, Text::tr("any of tp, cp, dp and pp; or any of ep, dp and pp; or host"));
}

Parameter metricParameter() {
    Parameter parameter{"metric", Parameter::Kind::Choice, Text::tr("Colour by")};
    for (const RankMetric& metric : rankMetrics())
        parameter.choices << metric.name;
    return parameter;
}

Parameter arrangeParameter() {
    return {"arrange", Parameter::Kind::Choice, Text::tr("Arrange by"), {"parallel", "experts", "hosts"}};
}

/// Inferred groups have only the members that were captured.
bool maySizesBeLarger(const Profile& profile) {
    return layoutOf(profile).origin == JobLayout::Origin::Traffic &&
           (!clusterOf(profile).missingRanks.empty() || pipelineOf(profile).mayLackStages);
}

Text describeLayout(const Profile& profile) {
    using Origin = JobLayout::Origin;
    const JobLayout& layout = layoutOf(profile);
    const Text howToGive = Text::tr("Give the sizes with --layout or File > Parallel layout.");
    if (layout.origin == Origin::Unknown)
        return Text::sentences({Text::tr("The capture does not show the job's parallel layout."), howToGive});
    QStringList factors;
    for (const Dimension dimension : {Dimension::Tensor, Dimension::Context, Dimension::Data, Dimension::Pipeline})
        if (const std::int64_t size = layout.sizes[dimension]; size != 1 || dimension == Dimension::Data)
            factors << nameOf(dimension).toUpper() + ' ' + (size == noId ? QString("?") : QString::number(size));
    const Text sizes =
        layout.origin == Origin::Metadata ? Text::tr("The layout is %1, from the job's metadata.")
        : layout.origin == Origin::Groups ? Text::tr("The layout is %1, from the groups that the job declares.")
        : layout.origin == Origin::User   ? Text::tr("The layout is %1, as you specified.")
        : maySizesBeLarger(profile) ? Text::tr("The captured ranks communicate like %1, but the job has more ranks.")
                                    : Text::tr("The layout is %1, inferred from the job's communication.");
    const std::int64_t experts = layout.sizes[Dimension::Expert];
    return Text::sentences({sizes.arg(factors.join(" × ")),
                            experts > 1 ? Text::tr("Experts are spread over groups of %1 ranks.").arg(experts) : Text(),
                            layout.sizes[Dimension::Data] == noId || maySizesBeLarger(profile) ? howToGive : Text()});
}

Table sizeTable(const Profile& profile) {
    static const QStringList origins{"", "metadata", "groups", "inferred", "user"};
    const JobLayout& layout = layoutOf(profile);
    Table table{Text::tr("Parallel sizes"),
                {{.key = "dimension", .title = Text::tr("Dimension"), .meaning = Text::tr("The kind of parallelism.")},
                 {.key = "size",
                  .title = Text::tr("Rank count"),
                  .kind = Column::Kind::Count,
                  .meaning = Text::tr("The number of ranks in each of its groups.")},
                 {.key = "origin", .audience = Column::Audience::Programs}}};
    table.columns.back().title = Text::tr("Derived from");
    const bool isPartial = maySizesBeLarger(profile);
    table.columns.push_back({"at_least", Text::tr("At least"), Column::Kind::Flag,
                             isPartial ? Column::Audience::All : Column::Audience::Programs,
                             Text::tr("The size was inferred from a part of the job, and may be larger.")});
    for (const Dimension dimension : allDimensions)
        if (layout.origin != JobLayout::Origin::Unknown)
            table.rows.push_back({nameOf(dimension), idCell(layout.sizes[dimension]),
                                  origins[static_cast<int>(layout.origin)], QString(isPartial ? "true" : "false")});
    return table;
}

/// With the three parts of a step, and the chosen figure.
Table placeTable(const Profile& profile, const Filter& scope, std::size_t chosen,
                 const std::vector<std::optional<std::int64_t>>& chosenValues) {
    const JobLayout& layout = layoutOf(profile);
    Table table{Text::tr("Position of each rank"),
                {{"rank", Text::tr("Rank"), Column::Kind::Id}, {"host", Text::tr("Host")}}};
    for (const Dimension dimension : allDimensions)
        table.columns.push_back({nameOf(dimension), Text::literal(nameOf(dimension).toUpper()), Column::Kind::Id,
                                 layout.sizes[dimension] > 1 ? Column::Audience::All : Column::Audience::Programs,
                                 Text::tr("The rank's index in this dimension, from 0.")});
    std::vector<std::vector<std::optional<std::int64_t>>> figures;
    for (const std::size_t metric : std::set<std::size_t>{0, 1, 2, chosen}) {
        table.columns.push_back(rankMetrics()[metric].column);
        figures.push_back(metric == chosen ? chosenValues : rankMetrics()[metric].measure(profile, scope));
    }
    std::vector<std::int64_t> ids;
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        if (!scope.hasRank(rank.id))
            continue;
        Row row{rank.id, rank.info.host.isEmpty() ? Cell() : Cell(rank.info.host)};
        for (const Dimension dimension : allDimensions)
            row.push_back(idCell(layout.indices[index][dimension]));
        for (const auto& values : figures)
            row.push_back(optionalCell(values[index]));
        table.rows.push_back(std::move(row));
        ids.push_back(rank.id);
    }
    table.leadOf = [ids, scope](std::size_t row) {
        Lead lead{Lead::Place::Here, scope, Text::tr("Rank %1").arg(ids[row])};
        lead.filter.ranks = {ids[row]};
        return std::make_shared<const Lead>(std::move(lead));
    };
    return table;
}

Result runLayout(const Context& context) {
    const Profile& profile = context.profile();
    const Filter scope = context.filter.scope();
    const auto chosen = static_cast<std::size_t>(context.arguments.choice(metricParameter()));
    const RankMetric& metric = rankMetrics()[chosen];
    const QString folds = context.arguments.texts("fold").value(0);
    RankMapRequest request{
        arrangementFor(folds, static_cast<RankArrangement>(context.arguments.choice(arrangeParameter()))),
        foldsIn(folds), metric.column.kind, metric.measure(profile, scope), scope};

    const bool isKnown = layoutOf(profile).origin != JobLayout::Origin::Unknown;
    const bool isAlone = profile.ranks.size() < 2;
    std::vector<Text> words{isAlone && !isKnown ? Text::tr("There is only one rank, so there is no parallel layout.")
                                                : describeLayout(profile)};
    if (const std::set<std::int64_t>& missing = clusterOf(profile).missingRanks; isKnown && !missing.empty())
        words.push_back(Text::tr("These ranks of the job are missing: %1.").arg(formatRangesBriefly(missing)));
    const bool lacksExperts = request.arrangement == RankArrangement::Experts && expertGroupsOf(profile).empty();
    const bool lacksValues = std::ranges::none_of(request.values, [](const auto& value) { return value.has_value(); });
    if (lacksExperts)
        words.push_back(Text::tr("The capture shows no expert parallelism."));
    else if (lacksValues && !isAlone)
        words.push_back(Text::tr("No rank has this metric: %1.").arg(metric.column.title));
    if (!isKnown && request.arrangement == RankArrangement::Parallel)
        request.arrangement = RankArrangement::Hosts;

    Section section{Text::tr("Parallel layout"), {Text::sentences(words)}};
    Table places = context.purpose == Purpose::Report ? Table() : placeTable(profile, scope, chosen, request.values);
    if (!isAlone && !lacksExperts && !lacksValues)
        section.blocks.emplace_back(
            std::make_shared<const Picture>(Picture{metric.column.title, rankMap(profile, std::move(request))}));
    if (context.purpose != Purpose::Report) {
        section.blocks.emplace_back(Listing{"ranks", std::move(places)});
        section.blocks.emplace_back(Listing{"sizes", sizeTable(profile)});
    }
    return {.sections = {std::move(section)}};
}

} // namespace

Analysis layoutAnalysis() {
    return {.id = "layout",
            .title = Text::tr("Parallel layout"),
            .help = Text::tr("Map the ranks by tensor, pipeline, data, context and expert parallelism, or by host"),
            .parameters = {metricParameter(),
                           arrangeParameter(),
                           {.name = "fold",
                            .kind = Parameter::Kind::Words,
                            .help = Text::tr("Fold along tp, cp, dp, pp, ep or host"),
                            .valueName = "NAMES",
                            .check = [](const QString& folds) { arrangementFor(folds); }}},
            .examples = {"./profile --metric idle --fold tp -o layout.html", "./profile --layout dp=2,pp=2"},
            .run = runLayout};
}

} // namespace npulens
