#include "core/analyses/efficiency/waterfall_views.h"

#include "core/base/format.h"
#include "core/query/grouping.h"
#include "core/result/time_kind.h"

namespace npulens {
namespace {

struct PartFacts {
    QString key;
    Text title;
    TimeKind kind = TimeKind::AtPeak;
    QStringList conditions; ///< Those that its kernels meet. Without any it leads to the timeline.
};

const PartFacts& factsOfPart(std::size_t part) {
    static const QStringList noMatrixWork{"class!=matmul", "class!=attention", "class!=convolution", "class!=aicpu",
                                          "class!=communication"};
    using enum TimeKind;
    static const std::array<PartFacts, waterfallPartCount> facts{
        {{"at_peak",
          Text::tr("Matrix kernels at peak"),
          AtPeak,
          {"class!=vector", "class!=aicpu", "class!=communication"}},
         {"slow_matmul", Text::tr("Matmuls below peak"), Matrix, {"class=matmul"}},
         {"slow_attention", Text::tr("Attention below peak"), Matrix, {"class=attention"}},
         {"slow_convolution", Text::tr("Convolutions below peak"), Matrix, {"class=convolution"}},
         {"slow_other", Text::tr("Other cube kernels below peak"), Matrix, {"class=other"}},
         {"matmul", Text::tr("Matmuls, utilisation unknown"), Matrix, {"class=matmul"}},
         {"attention", Text::tr("Attention, utilisation unknown"), Matrix, {"class=attention"}},
         {"convolution", Text::tr("Convolutions, utilisation unknown"), Matrix, {"class=convolution"}},
         {"aicpu", Text::tr("AI CPU kernels"), AiCpu, {"class=aicpu"}},
         {"other_kernels", Text::tr("Other kernels"), OtherKernels, noMatrixWork},
         {"unrecorded_compute", Text::tr("Compute, kernels not recorded"), Matrix, {}},
         {"exposed_communication", Text::tr("Exposed communication"), Communication, {"class=communication"}},
         {"pipeline_wait", Text::tr("Pipeline bubble"), PipelineWait, {}},
         {"copies", Text::tr("Waiting for copies"), Copies, {}},
         {"outside_steps", Text::tr("Kernels outside the steps"), OtherKernels, {"step="}},
         {"idle", Text::tr("Idle"), Idle, {}}}};
    return facts[part];
}

Lead leadOfPart(const Dataset& data, const Filter& scope, std::size_t part,
                std::span<const RankEfficiency* const> ranks) {
    const PartFacts& facts = factsOfPart(part);
    Lead lead{facts.conditions.isEmpty() ? Lead::Place::Timeline : Lead::Place::Kernels, scope, facts.title};
    if (ranks.size() == 1)
        lead.filter.ranks = {data.profile().ranks[ranks.front()->index].id};
    if (static_cast<WaterfallPart>(part) == WaterfallPart::OutsideSteps)
        lead.filter.steps.clear();
    for (const QString& condition : facts.conditions)
        lead.filter.conditions.push_back(Condition::parse(condition));
    if (static_cast<WaterfallPart>(part) == WaterfallPart::PipelineWait)
        for (const RankEfficiency* rank : ranks)
            lead.where[data.profile().ranks[rank->index].id].stretches = rank->pipelineWaits;
    return lead;
}

std::vector<Column> waterfallColumns() {
    using Kind = Column::Kind;
    const Text meaning = Text::tr(
        "A part of the step. The parts start with the matrix kernels' time at peak, and add up to the step time.");
    return {{"part", Text::tr("Item"), Kind::Text, Column::Audience::Programs, meaning},
            {"title", Text::tr("Item"), Kind::Text, Column::Audience::Readers, meaning},
            {"ns", Text::tr("Time"), Kind::Duration, Column::Audience::All, Text::tr("Its time in a mean step.")},
            {"share", Text::tr("Share"), Kind::Ratio}};
}

Row waterfallRow(std::size_t part, Ns time, Ns step) {
    return {factsOfPart(part).key, factsOfPart(part).title, time, shareOf(time, step)};
}

} // namespace

Table waterfallTable(const std::shared_ptr<const Dataset>& data, const Filter& scope, const RankEfficiencies& ranks) {
    Table table{Text::tr("Waterfall by rank"), waterfallColumns()};
    table.columns.insert(table.columns.begin(), {"rank", Text::tr("Rank"), Column::Kind::Id});
    std::vector<std::pair<const RankEfficiency*, std::size_t>> places;
    for (const RankEfficiency& rank : *ranks) {
        for (std::size_t part = 0; part < waterfallPartCount; ++part) {
            if (rank.waterfall.parts[part] == 0)
                continue;
            Row row = waterfallRow(part, rank.waterfall.parts[part], rank.step.value_or(0));
            row.insert(row.begin(), data->profile().ranks[rank.index].id);
            table.rows.push_back(std::move(row));
            places.emplace_back(&rank, part);
        }
    }
    // It holds `ranks`, into which `places` point.
    table.leadOf = [data, scope, ranks, places](std::size_t row) {
        return std::make_shared<const Lead>(leadOfPart(*data, scope, places[row].second, {&places[row].first, 1}));
    };
    return table;
}

MeanWaterfall meanWaterfall(const Dataset& data, const Filter& scope, const std::vector<RankEfficiency>& ranks) {
    std::vector<const RankEfficiency*> counted;
    Waterfall sum;
    Ns steps = 0;
    std::set<std::int64_t> ids;
    const bool hasKernels =
        std::ranges::any_of(ranks, [](const RankEfficiency& rank) { return !rank.kernels.empty(); });
    for (const RankEfficiency& rank : ranks) {
        if (!rank.step || (hasKernels && rank.kernels.empty()))
            continue;
        ids.insert(data.profile().ranks[rank.index].id);
        counted.push_back(&rank);
        steps += *rank.step;
        std::ranges::transform(sum.parts, rank.waterfall.parts, sum.parts.begin(), std::plus());
    }
    MeanWaterfall result{{counted.size() > 1 ? Text::tr("From peak to step time, mean across ranks")
                                             : Text::tr("From peak to step time"),
                          waterfallColumns()}};
    if (steps <= 0)
        return result;
    const std::int64_t count = std::ssize(counted);
    result.ranks = std::move(ids);
    LaneChart chart;
    std::vector<PictureSeries> series;
    std::map<TimeKind, std::size_t> seriesOfKind;
    std::vector<std::shared_ptr<const Lead>> leads;
    Ns reached = 0;
    for (std::size_t part = 0; part < waterfallPartCount; ++part) {
        // Rounding the running total keeps the sum.
        const Ns from = reached / count;
        reached += sum.parts[part];
        const Ns to = reached / count;
        if (to == from)
            continue;
        const PartFacts& facts = factsOfPart(part);
        const QString share = formatShare(shareOf(to - from, steps / count));
        const QString figures = formatDuration(to - from) + ", " + share;
        leads.push_back(std::make_shared<const Lead>(leadOfPart(data, scope, part, counted)));
        result.table.rows.push_back(waterfallRow(part, to - from, steps / count));
        if (seriesOfKind.try_emplace(facts.kind, series.size()).second)
            series.push_back({timeKindTitle(facts.kind), timeKindColour(facts.kind)});
        chart.boxes.push_back({chart.lanes.size(),
                               {std::min(from, to), std::max(from, to)},
                               seriesOfKind[facts.kind],
                               formatDuration(to - from),
                               Text::tr("%1: %2").arg(facts.title).arg(figures),
                               *leads.back()});
        // A narrow box has no room for its figure.
        chart.lanes.push_back(Text::tr("%1 (%2)").arg(facts.title).arg(share));
    }
    result.table.leadOf = [leads](std::size_t row) { return leads[row]; };
    result.picture = std::make_shared<const Picture>(Picture{result.table.title, std::move(chart), std::move(series)});
    const auto largest = std::max_element(sum.parts.begin() + 1, sum.parts.end());
    if (sum[WaterfallPart::AtPeak] > 0 && *largest > 0)
        result.largestLoss = Text::tr("The largest remaining part is \"%1\", at %2.")
                                 .arg(factsOfPart(largest - sum.parts.begin()).title)
                                 .arg(formatShare(shareOf(*largest, steps)));
    return result;
}

} // namespace npulens
