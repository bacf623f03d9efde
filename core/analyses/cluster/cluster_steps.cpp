#include "core/analyses/cluster/cluster_steps.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/query/cluster_selection.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;

constexpr std::size_t mostHorizontalBars = 16;

RankTime meanOf(const std::vector<RankTime>& times) {
    RankTime mean{times.front().rank, times.front().step};
    for (const auto part : {&RankTime::compute, &RankTime::exposed, &RankTime::idle}) {
        for (const RankTime& time : times)
            mean.*part += time.*part;
        mean.*part /= std::ssize(times);
    }
    for (const auto part : {&RankTime::overlapped, &RankTime::preparing}) {
        Ns sum = 0;
        for (const RankTime& time : times)
            sum += (time.*part).value_or(0);
        if (std::ranges::all_of(times, [part](const RankTime& time) { return (time.*part).has_value(); }))
            mean.*part = sum / std::ssize(times);
    }
    return mean;
}

Ns sortKey(const RankTime& time, std::int64_t stage, StepOrder order) {
    const std::array<Ns, stepOrderCount> keys{
        0, stage, -time.compute - time.idle, -time.compute, -time.exposed, -time.idle, -time.total()};
    return keys[static_cast<std::size_t>(order)];
}

/// Fills a table and its chart side by side.
class Rows {
public:
    Rows(Table& table, BarChart& chart, const Text& title, std::vector<Column> columns)
        : m_table(table), m_chart(chart) {
        columns.insert(columns.end(), {{"compute_ns", Text::tr("Compute"), Kind::Duration},
                                       {"overlapped_ns", Text::tr("Of which overlapped"), Kind::Duration},
                                       {"exposed_communication_ns", Text::tr("Exposed communication"), Kind::Duration},
                                       {"idle_ns", Text::tr("Idle"), Kind::Duration},
                                       {"total_ns", Text::tr("Total"), Kind::Duration},
                                       {"preparing_ns", Text::tr("Before the first kernel"), Kind::Duration}});
        table = {title, std::move(columns)};
        // What a rank does itself comes first, so that the slow one stands out above a common line.
        chart = {.title = title,
                 .series = {{Text::tr("Compute only"), coreKindColour(CoreKind::Cube)},
                            {Text::tr("Overlapped"), coreKindColour(CoreKind::Mixed)},
                            {Text::tr("Idle"), coreKindColour(CoreKind::Unknown)},
                            {Text::tr("Exposed communication"), coreKindColour(CoreKind::Communication)}}};
    }

    void add(std::vector<Cell> cells, const RankTime& time, const BarChart::Bar& bar) {

        cells.insert(cells.end(), {time.compute, optionalCell(time.overlapped), time.exposed, time.idle, time.total(),
                                   optionalCell(time.preparing)});
        m_table.rows.push_back(std::move(cells));
        m_chart.bars.push_back(bar);
        m_chart.horizontal = m_chart.bars.size() <= mostHorizontalBars;
        const Ns overlapped = std::min(time.overlapped.value_or(0), time.compute);
        std::size_t series = 0;
        for (const Ns part : {time.compute - overlapped, overlapped, time.idle, time.exposed})
            m_chart.series[series++].values.push_back(part);
    }

private:
    Table& m_table;
    BarChart& m_chart;
};

} // namespace

Text stepOrderTitle(StepOrder order) {
    static const std::array<Text, stepOrderCount> titles{Text::tr("Rank"),
                                                         Text::tr("Stage"),
                                                         Text::tr("Compute and idle"),
                                                         Text::tr("Compute"),
                                                         Text::tr("Exposed communication"),
                                                         Text::tr("Idle"),
                                                         Text::tr("Total")};
    return titles[static_cast<std::size_t>(order)];
}

ClusterStepTimes clusterStepTimes(const Profile& profile, const Filter& filter, const Advice* advice, StepOrder order) {
    std::map<std::uint32_t, std::vector<RankTime>> ofRank;
    std::set<std::int64_t> steps;
    for (const RankTime& time : rankTimes(profile, clusterSteps(profile, filter)))
        ofRank[time.rank].push_back(time);
    for (auto& [rank, times] : ofRank) {
        if (!std::ranges::all_of(times, &RankTime::lacksTail))
            std::erase_if(times, std::mem_fn(&RankTime::lacksTail));
        for (const RankTime& time : times)
            steps.insert(time.step);
    }
    const auto stageOf = [&profile](const RankTime& time) { return clusterOf(profile).places[time.rank].stage; };
    std::vector<RankTime> means;
    std::map<std::int64_t, std::vector<RankTime>> ofStage;
    for (const auto& [rank, times] : ofRank)
        ofStage[stageOf(times.front())].push_back(means.emplace_back(meanOf(times)));
    std::ranges::stable_sort(means, {}, [&](const RankTime& time) { return sortKey(time, stageOf(time), order); });
    std::set<std::int64_t> blamed;
    for (const Finding& finding : advice != nullptr ? std::span(advice->findings) : std::span<const Finding>())
        if (finding.subject == Subject::Ranks)
            blamed.insert(finding.ranks.begin(), finding.ranks.end());

    const auto titled = [&steps](const Text& title) {
        return Text::tr("%1 (%2)").arg(title).arg(steps.size() > 1 ? Text::tr("mean of %1 steps").arg(std::ssize(steps))
                                                  : steps.empty() || steps.contains(noId)
                                                      ? Text::tr("Whole capture")
                                                      : Text::tr("Step %1").arg(*steps.begin()));
    };
    ClusterStepTimes result;
    Rows ranks(result.ranks, result.rankChart, titled(Text::tr("Time by rank")),
               {{"rank", Text::tr("Rank"), Kind::Id},
                {"stage", Text::tr("Stage"), Kind::Id},
                {"host", Text::tr("Host")},
                {"outlier", Text::tr("Outlier")}});
    for (const RankTime& time : means) {
        const Rank& rank = profile.ranks[time.rank];
        const bool isBlamed = blamed.contains(rank.id);
        const Text label = Text::tr("Rank %1").arg(rank.id);
        const Text stage =
            ofStage.size() > 1 && stageOf(time) != noId ? Text::tr("Stage %1").arg(stageOf(time)) : Text();
        ranks.add({rank.id, idCell(stageOf(time)), rank.info.host, QString(isBlamed ? "slow-rank" : "")}, time,
                  {means.size() <= mostHorizontalBars ? Text::list({label, stage}) : label,
                   Filter{.ranks = {rank.id}, .steps = filter.steps, .time = filter.time},
                   Text::list({label, stage, Text::literal(rank.info.host)}), isBlamed});
    }
    Rows stages(result.stages, result.stageChart, titled(Text::tr("Mean rank time by stage")),
                {{"stage", Text::tr("Stage"), Kind::Id}, {"ranks", Text::tr("Ranks")}});
    for (const auto& [stage, times] : ofStage) {
        Filter ofRanks{.steps = filter.steps, .time = filter.time};
        for (const RankTime& time : times)
            ofRanks.ranks.insert(profile.ranks[time.rank].id);
        if (ofStage.size() > 1 && stage != noId)
            stages.add({stage, '[' + formatRanges(ofRanks.ranks) + ']'}, meanOf(times),
                       {Text::tr("Stage %1").arg(stage), ofRanks});
    }
    return result;
}

} // namespace npulens
