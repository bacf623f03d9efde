#include "core/analyses/pipeline/schedule_chart.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/step_choice.h"
#include "core/derive/pipeline/handovers.h"
#include "core/model/core_kind.h"
#include "core/result/phase_colour.h"

#include <algorithm>

namespace npulens {
namespace {

/// The last two are only in an interleaved pipeline.
enum ScheduleSeries : std::uint8_t { ForwardBox, BackwardBox, TransferBox, BubbleBox, OddForwardBox, OddBackwardBox };

std::vector<PictureSeries> scheduleSeries(bool isInterleaved) {
    std::vector<PictureSeries> series{{phaseTitle(Phase::Forward), phaseColour(Phase::Forward)},
                                      {phaseTitle(Phase::Backward), phaseColour(Phase::Backward)},
                                      {Text::tr("Send or receive"), coreKindColour(CoreKind::Communication)},
                                      {Text::tr("Bubble"), lightened(coreKindColour(CoreKind::Unknown))}};
    for (const Phase phase : {Phase::Forward, Phase::Backward})
        if (isInterleaved)
            series.push_back({Text::tr("%1, odd chunks").arg(phaseTitle(phase)), lightened(phaseColour(phase))});
    return series;
}

std::uint32_t rankToFollow(const Profile& profile, const StageLoads& loads, const Filter& scope) {
    const std::uint32_t typical = loads.heaviest().typical;
    for (std::uint32_t rank = 0; rank < profile.ranks.size() && !scope.hasRank(profile.ranks[typical].id); ++rank)
        if (scope.hasRank(profile.ranks[rank].id) && clusterOf(profile).places[rank].stage != noId)
            return rank;
    return typical;
}

Text timeLine(TimeRange time) {
    return Text::literal(formatDuration(time.length()));
}

} // namespace

ScheduleView::ScheduleView(const Profile& profile, const StageLoads& loads, Filter scope)
    : m_profile(profile), m_pipeline(pipelineOf(profile)), m_meetings(meetingsOf(profile)), m_scope(std::move(scope)),
      m_chunks(loads.chunks) {
    if (loads.stages.empty())
        return;
    m_ranks = pipelineThrough(profile, rankToFollow(profile, loads, m_scope));
    if (loads.isPerStep)
        m_step = medianStep();
    for (const auto& [stage, rank] : m_ranks) {
        const auto reach = [this, own = rank](std::int32_t step, TimeRange time) {
            if (shows(own, step, time))
                m_origin = std::min(m_origin, time.start + m_meetings.shifts[own]);
        };
        for (const StagePass& pass : m_pipeline.ranks[rank].passes)
            reach(pass.step, pass.time);
        for (const StageWait& wait : m_pipeline.ranks[rank].bubble)
            reach(wait.step, wait.time);
        for (const std::uint32_t index : m_pipeline.ranks[rank].handovers)
            reach(m_meetings.ofRank[rank][index].step,
                  {m_meetings.ofRank[rank][index].start, m_meetings.ofRank[rank][index].end});
    }
}

/// By the time from its first pass or send to its last.
std::optional<std::int32_t> ScheduleView::medianStep() const {
    std::map<std::int32_t, TimeRange> spans;
    const auto add = [&](std::int32_t step, TimeRange time) {
        if (step != noId && m_scope.hasStep(step) && time.length() > 0) {
            TimeRange& span = spans.try_emplace(step, time).first->second;
            span = span.united(time);
        }
    };
    for (const auto& [stage, rank] : m_ranks) {
        for (const StagePass& pass : m_pipeline.ranks[rank].passes)
            add(pass.step, pass.time.shifted(m_meetings.shifts[rank]));
        for (const std::uint32_t index : m_pipeline.ranks[rank].handovers)
            add(m_meetings.ofRank[rank][index].step,
                {m_meetings.alignedStart({rank, index}), m_meetings.alignedEnd({rank, index})});
    }
    std::vector<std::pair<std::int32_t, TimeRange>> steps(spans.begin(), spans.end());
    std::ranges::stable_sort(steps, {}, [](const auto& step) { return step.second.length(); });
    return steps.empty() ? std::nullopt : std::optional(steps[(steps.size() - 1) / 2].first);
}

bool ScheduleView::shows(std::uint32_t rank, std::int32_t step, TimeRange time) const {
    return time.length() > 0 && (m_step ? step == *m_step : StepChoice(m_profile, rank, m_scope.steps).has(step, time));
}

Ns ScheduleView::onChart(std::uint32_t rank, Ns time) const {
    return time + m_meetings.shifts[rank] - m_origin;
}

std::size_t ScheduleView::laneOf(std::int64_t stage) const {
    return static_cast<std::size_t>(std::distance(m_ranks.begin(), m_ranks.find(stage)));
}

void ScheduleView::addPasses(LaneChart& chart, std::int64_t stage) const {
    const std::uint32_t rank = m_ranks.at(stage);
    const std::size_t lane = laneOf(stage);
    const bool isBorrowed = m_pipeline.ranks[rank].lender != rank;
    for (const StagePass& pass : m_pipeline.ranks[rank].passes) {
        if (!shows(rank, pass.step, pass.time))
            continue;
        const bool isBackward = pass.phase == Phase::Backward;
        const Text name = Text::list({phaseTitle(pass.phase), Text::tr("micro-batch %1").arg(pass.microbatch),
                                      m_chunks > 1 ? Text::tr("chunk %1").arg(pass.chunk) : Text()});
        LaneChart::Box box{
            lane,
            {onChart(rank, pass.time.start), onChart(rank, pass.time.end)},
            pass.chunk % 2 == 1 ? (isBackward ? OddBackwardBox : OddForwardBox)
            : isBackward        ? BackwardBox
                                : ForwardBox,
            (isBackward ? 'B' : 'F') + QString::number(pass.microbatch) +
                (m_chunks > 1 ? '.' + QString::number(pass.chunk) : QString()),
            Text::lines({name, timeLine(pass.time),
                         isBorrowed ? Text::tr("Estimated from its own communication calls and the kernels of rank %1.")
                                          .arg(m_profile.ranks[m_pipeline.ranks[rank].lender].id)
                                    : Text()})};
        if (!isBorrowed)
            box.lead =
                Lead{Lead::Place::Timeline, m_scope, name, {{m_profile.ranks[rank].id, {.stretches = {pass.time}}}}};
        chart.boxes.push_back(std::move(box));

        if (const std::optional<Handover> sent = handoverAfter(m_profile, m_ranks, stage, pass))
            chart.arrows.push_back({lane, m_meetings.alignedStart(sent->send) - m_origin,
                                    laneOf(clusterOf(m_profile).places[sent->receive.rank].stage),
                                    m_meetings.alignedEnd(sent->receive) - m_origin});
    }
}

void ScheduleView::addWaits(LaneChart& chart, std::int64_t stage) const {
    const std::uint32_t rank = m_ranks.at(stage);
    const std::size_t lane = laneOf(stage);
    const auto add = [&](TimeRange time, ScheduleSeries series, const Text& name) {
        chart.boxes.push_back({lane,
                               {onChart(rank, time.start), onChart(rank, time.end)},
                               series,
                               {},
                               Text::lines({name, timeLine(time)})});
    };
    for (const StageWait& wait : m_pipeline.ranks[rank].bubble)
        if (shows(rank, wait.step, wait.time))
            add(wait.time, BubbleBox, Text::tr("Waiting for another stage"));
    for (const std::uint32_t index : m_pipeline.ranks[rank].handovers) {
        const Exchange& exchange = m_meetings.ofRank[rank][index];
        const TimeRange moving{pipelineWaitOf(exchange, m_profile.isGpu()).end, exchange.end};
        if (!shows(rank, exchange.step, moving))
            continue;
        std::set<std::int64_t> peers;
        for (const ExchangeRef member : m_meetings.membersOf(m_meetings.all[exchange.meeting]))
            if (member.rank != rank)
                peers.insert(m_profile.ranks[member.rank].id);
        const Text name = Text::literal(m_profile.strings->text(exchange.name));
        add(moving, TransferBox,
            peers.empty() ? name : Text::tr("%1, with rank %2").arg(name).arg(formatRanges(peers)));
    }
}

std::shared_ptr<const Picture> ScheduleView::picture() const {
    LaneChart chart;
    for (const auto& [stage, rank] : m_ranks) {
        chart.lanes.push_back(Text::tr("Stage %1, rank %2").arg(stage).arg(m_profile.ranks[rank].id));
        addPasses(chart, stage);
        addWaits(chart, stage);
    }
    if (chart.boxes.empty())
        return nullptr;
    return std::make_shared<const Picture>(
        Picture{m_step ? Text::tr("Micro-batches in step %1").arg(*m_step) : Text::tr("Micro-batches"),
                std::move(chart), scheduleSeries(m_chunks > 1)});
}

Table ScheduleView::passTable() const {
    using Kind = Column::Kind;
    const auto all = Column::Audience::All;
    Table table{Text::tr("Passes in the chart"),
                {{"stage", Text::tr("Stage"), Kind::Id},
                 {"rank", Text::tr("Rank"), Kind::Id},
                 {"step", Text::tr("Step"), Kind::Id},
                 {"phase", Text::tr("Phase"), Kind::Text, Column::Audience::Programs},
                 {"phase_title", Text::tr("Phase"), Kind::Text, Column::Audience::Readers,
                  Text::tr("Forward or backward. Recomputation counts as backward.")},
                 {"microbatch", Text::tr("Micro-batch"), Kind::Id, all, Text::tr("Its number in the step, from 0.")},
                 {"chunk", Text::tr("Chunk"), Kind::Id, m_chunks > 1 ? all : Column::Audience::Programs,
                  Text::tr("The stage's model chunk that it goes through, from 0.")},
                 {"offset_ns", Text::tr("Start"), Kind::Duration, all, Text::tr("From the beginning of the chart.")},
                 {"duration_ns", Text::tr("Duration"), Kind::Duration}}};
    for (const auto& [stage, rank] : m_ranks)
        for (const StagePass& pass : m_pipeline.ranks[rank].passes)
            if (shows(rank, pass.step, pass.time))
                table.rows.push_back({stage, m_profile.ranks[rank].id, idCell(pass.step),
                                      QString::fromUtf8(bytesOf(phaseName(pass.phase))), phaseTitle(pass.phase),
                                      std::int64_t{pass.microbatch}, std::int64_t{pass.chunk},
                                      onChart(rank, pass.time.start), pass.time.length()});
    return table;
}

} // namespace npulens
