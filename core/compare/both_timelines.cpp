#include "core/compare/both_timelines.h"

#include "core/base/format.h"
#include "core/query/pass_choice.h"
#include "core/result/picture.h"

namespace npulens {
namespace {

using RankPair = std::array<std::optional<std::uint32_t>, 2>;

/// A step, a pass or a whole capture.
struct ShownPeriod {
    TimeRange time;
    std::int64_t step = noId;
    std::optional<std::int64_t> tokens;
    bool isWhole = true;
    Ns subjectTime = 0;
};

RankPair ranksToShow(const std::array<Side, 2>& sides, const RowSubject& subject) {
    std::array<std::map<std::uint32_t, Ns>, 2> totals;
    std::array<double, 2> steps{};
    for (std::size_t side = 0; side < 2; ++side) {
        const Profile& profile = sides[side].data.profile();
        for (const KernelRef ref : subject.sides[side].kernels)
            totals[side][ref.rank] += sides[side].data.at(&KernelTable::duration, ref);
        for (const RowSubject::Stretch& stretch : subject.sides[side].stretches)
            totals[side][stretch.rank] += stretch.time.length();
        const auto count = std::ranges::count_if(
            profile.steps(), [&filter = sides[side].filter](std::int64_t step) { return filter.hasStep(step); });
        steps[side] = static_cast<double>(std::max<std::int64_t>(1, count));
    }
    const auto merit = [&](const RankPair& pair) {
        std::array<double, 2> times{};
        int withKernels = 0;
        bool isAsked = false;
        for (std::size_t side = 0; side < 2; ++side) {
            if (!pair[side])
                continue;
            times[side] = static_cast<double>(totals[side][*pair[side]]) / steps[side];
            withKernels += static_cast<int>(sides[side].data.profile().ranks[*pair[side]].kernels.size() > 0);
            isAsked = isAsked || subject.sides[side].rank == pair[side];
        }
        return std::tuple(isAsked, times[0] + times[1] > 0, withKernels, std::abs(times[1] - times[0]));
    };
    const std::vector<RankPair> pairs = matchRanks(sides);
    RankPair best = pairs.empty() ? RankPair() : *std::ranges::max_element(pairs, {}, merit);
    // Sides whose ranks have other numbers still show one each.
    for (std::size_t side = 0; side < 2; ++side)
        for (const RankPair& pair : pairs)
            if (!best[side] && !subject.sides[1 - side].rank)
                best[side] = pair[side];
    return best;
}

std::vector<ShownPeriod> periodsOf(const Side& side, std::uint32_t index, Phase phase) {
    const Rank& rank = side.data.profile().ranks[index];
    std::vector<ShownPeriod> periods;
    if (phase != Phase::Unknown) {
        Filter only = side.filter;
        only.ranks = {rank.id};
        const std::vector<ServingPass>& all = servingPassesOf(side.data.profile(), index);
        for (const ChosenPass pass : passesOfPhase(choosePasses(side.data.profile(), only), phase)) {
            // The pause before a decode is part of its time.
            const bool hasPause = pass->followsAtOnce() && pass.number > 0;
            const Ns start = hasPause ? std::min(all[pass.number - 1].span.end, pass->span.start) : pass->span.start;
            periods.push_back(
                {{start, pass->span.end}, noId, pass->batch.tokens, !pass->isCut && pass->hasWholeTime()});
        }
        return periods;
    }
    const KernelTable& kernels = rank.kernels;
    const bool hasSteps = rank.kernelsHaveSteps();
    std::map<std::int64_t, TimeRange> spans;
    for (qsizetype row = 0; row < kernels.size(); ++row) {
        if (!hasSteps || (kernels.step[row] != noId && side.filter.hasStep(kernels.step[row]))) {
            TimeRange& span = spans.try_emplace(kernels.step[row], TimeRange{kernels.start[row], 0}).first->second;
            span.end = std::max(span.end, kernels.end(row));
        }
    }
    periods.reserve(spans.size());
    for (const auto& [step, span] : spans) {
        const auto next = step != noId ? spans.find(step + 1) : spans.end();
        const bool hasTail = next != spans.end();
        periods.push_back(
            {{span.start, hasTail ? std::max(span.end, next->second.start) : span.end}, step, {}, hasTail});
    }
    // What the host does before the first kernel shows in the tail of any other step.
    if (periods.size() == 1 && rank.steps().size() == 1)
        periods.front().time = rank.spanOfSteps({periods.front().step}).value_or(periods.front().time);
    std::ranges::stable_sort(periods, {}, [](const ShownPeriod& period) { return period.time.start; });
    return periods;
}

/// The median among those that hold the subject. Whole ones, and passes of the size `tokens`, come first.
std::optional<ShownPeriod> usualPeriod(const Side& side, std::uint32_t rank, const RowSubject::OnSide& subject,
                                       Phase phase, std::optional<std::int64_t> tokens) {
    std::vector<ShownPeriod> periods = periodsOf(side, rank, phase);
    if (periods.empty() || !side.data.profile().ranks[rank].startTimesUsable)
        return std::nullopt;
    const auto count = [&periods](TimeRange time) {
        const auto period =
            std::ranges::upper_bound(periods, time.start, {}, [](const ShownPeriod& each) { return each.time.end; });
        if (period != periods.end() && time.end >= period->time.start)
            period->subjectTime += time.length();
    };
    for (const KernelRef ref : subject.kernels)
        if (ref.rank == rank)
            count({side.data.at(&KernelTable::start, ref), side.data.rank(ref).kernels.end(ref.row)});
    for (const RowSubject::Stretch& stretch : subject.stretches)
        if (stretch.rank == rank)
            count(stretch.time);
    const auto fitness = [tokens](const ShownPeriod& period) {
        return std::tuple(period.subjectTime > 0, period.tokens == tokens || !tokens, period.isWhole);
    };
    const auto best = fitness(*std::ranges::max_element(periods, {}, fitness));
    std::erase_if(periods, [&](const ShownPeriod& period) { return fitness(period) != best; });
    std::ranges::stable_sort(
        periods, {}, [](const ShownPeriod& period) { return std::pair(period.subjectTime, period.time.length()); });
    return periods[(periods.size() - 1) / 2];
}

enum TimelineSeries : std::uint8_t { OfSubject, OfHost, OfCompute, OfCommunication };

/// Adds the lanes of one side.
class SideLanes {
public:
    SideLanes(LaneChart& chart, const Side& side, std::size_t number, std::uint32_t rank, const ShownPeriod& period)
        : m_chart(chart), m_data(side.data), m_isCandidate(number == 1), m_index(rank),
          m_rank(side.data.profile().ranks[rank]), m_time(period.time) {}

    /// Whether all of the period is shown.
    bool add(const RowSubject& subject) {
        const RowSubject::OnSide& own = subject.sides[m_isCandidate ? 1 : 0];
        const bool isWhole = chooseRows(own);
        if (subject.isIdleTime || !subject.sides[0].kernels.empty() || !subject.sides[1].kernels.empty() ||
            !subject.sides[0].stretches.empty() || !subject.sides[1].stretches.empty())
            addSubject(subject, own);
        if (m_rank.activity && !m_rank.activity->operators.empty())
            addHost();
        std::vector<bool> isMarked(m_endRow - m_firstRow);
        for (const KernelRef ref : own.kernels)
            if (isShown(ref))
                isMarked[ref.row - m_firstRow] = true;
        addKernels(KernelRole::Compute, Text::tr("Compute"), OfCompute, isMarked);
        if (m_rank.kernels.role.contains(KernelRole::Communication))
            addKernels(KernelRole::Communication, Text::tr("Communication"), OfCommunication, isMarked);
        return isWhole;
    }

private:
    /// More boxes than this would cost seconds, and no eye could tell them apart.
    static constexpr std::uint32_t mostBoxes = 10'000;

    std::uint32_t rowAt(Ns time) const {
        const QList<Ns>& starts = m_rank.kernels.start;
        return static_cast<std::uint32_t>(std::lower_bound(starts.begin(), starts.end(), time) - starts.begin());
    }
    bool isShown(KernelRef ref) const { return ref.rank == m_index && ref.row >= m_firstRow && ref.row < m_endRow; }

    /// A long period is cut down to a stretch in which the subject first occurs.
    bool chooseRows(const RowSubject::OnSide& subject) {
        m_firstRow = rowAt(m_time.start);
        m_endRow = rowAt(m_time.end);
        if (m_endRow - m_firstRow <= mostBoxes)
            return true;
        const auto first = std::ranges::find_if(subject.kernels, [this](KernelRef ref) { return isShown(ref); });
        if (first != subject.kernels.end() && first->row >= m_firstRow + mostBoxes) {
            m_firstRow = std::min(first->row - mostBoxes / 2, m_endRow - mostBoxes);
            m_time.start = m_rank.kernels.start[m_firstRow];
        }
        m_endRow = m_firstRow + mostBoxes;
        m_time.end = m_rank.kernels.end(m_endRow - 1);
        return false;
    }

    void beginLane(const Text& name) {
        m_chart.lanes.push_back((m_isCandidate ? Text::tr("Candidate: %1") : Text::tr("Baseline: %1")).arg(name));
        m_boxesLeft = mostBoxes;
    }

    /// Null if it lies outside the period.
    LaneChart::Box* addBox(TimeRange time, TimelineSeries series, const QString& label, const Text& name = {}) {
        if (!m_time.overlaps(time.start, time.end) || m_boxesLeft == 0)
            return nullptr;
        --m_boxesLeft;
        const Text length = Text::literal(name.isEmpty() ? label + ", " + formatDuration(time.length())
                                                         : formatDuration(time.length()));
        const TimeRange inside{std::max(time.start, m_time.start), std::min(time.end, m_time.end)};
        m_chart.boxes.push_back({m_chart.lanes.size() - 1, inside.shifted(-m_time.start), series, label,
                                 name.isEmpty() ? length : Text::list({name, length})});
        return &m_chart.boxes.back();
    }

    LaneChart::Box* addKernel(std::uint32_t row, TimelineSeries series) {
        const KeyValue type = keyValue(m_data, GroupKey::Type, {m_index, row});
        QString& label = m_labels[type];
        if (label.isEmpty())
            label = keyLabel(m_data, GroupKey::Type, {m_index, row}).in(Language::English);
        return addBox({m_rank.kernels.start[row], m_rank.kernels.end(row)}, series, label);
    }

    /// Only the candidate is the open profile, and has a timeline of its own.
    void leadToTimeline(LaneChart::Box* box, const Text& title, Occurrences where) const {
        if (box != nullptr && m_isCandidate)
            box->lead = Lead{Lead::Place::Timeline, {}, title, {{m_rank.id, std::move(where)}}};
    }

    void addSubject(const RowSubject& subject, const RowSubject::OnSide& own) {
        beginLane(Text::tr("This row"));
        const auto addStretch = [&](TimeRange time) {
            leadToTimeline(addBox(time, OfSubject, {}, subject.title), subject.title, {.stretches = {time}});
        };
        for (const KernelRef ref : own.kernels)
            if (isShown(ref))
                leadToTimeline(addKernel(ref.row, OfSubject), subject.title, {{m_rank.wholeRow(ref.row)}});
        for (const RowSubject::Stretch& stretch : own.stretches)
            if (stretch.rank == m_index)
                addStretch(stretch.time);
        if (!subject.isIdleTime || m_firstRow == m_endRow)
            return;
        // The usual gap between two launches would paint the whole lane.
        const Ns shortest = m_time.length() / 5000;
        Ns busyUntil = m_rank.kernels.start[m_firstRow];
        for (std::uint32_t row = m_firstRow; row <= m_endRow; ++row) {
            if (row < m_endRow && !isCounted(m_rank.kernels.role[row]))
                continue;
            const Ns start = row < m_endRow ? m_rank.kernels.start[row] : m_time.end;
            if (start - busyUntil > shortest)
                addStretch({busyUntil, start});
            busyUntil = std::max(busyUntil, row < m_endRow ? m_rank.kernels.end(row) : start);
        }
    }

    /// The innermost operators that the user's code calls.
    void addHost() {
        beginLane(Text::tr("Host side"));
        const HostEvent* last = nullptr;
        const auto addLast = [&] { addBox({last->start, last->end}, OfHost, m_data.text(last->name)); };
        for (const HostEvent& event : m_rank.activity->operators) {
            if (event.isInsideAten || event.end < m_time.start || event.start >= m_time.end)
                continue;
            if (last != nullptr && (last->thread != event.thread || last->end <= event.start))
                addLast();
            last = &event;
        }
        if (last != nullptr)
            addLast();
    }

    void addKernels(KernelRole role, const Text& name, TimelineSeries series, const std::vector<bool>& isMarked) {
        beginLane(name);
        for (std::uint32_t row = m_firstRow; row < m_endRow; ++row)
            if (m_rank.kernels.role[row] == role)
                addKernel(row, isMarked[row - m_firstRow] ? OfSubject : series);
    }

    LaneChart& m_chart;
    const Dataset& m_data;
    bool m_isCandidate;
    std::uint32_t m_index;
    const Rank& m_rank;
    TimeRange m_time;
    std::uint32_t m_firstRow = 0;
    std::uint32_t m_endRow = 0;
    std::uint32_t m_boxesLeft = 0;
    QHash<KeyValue, QString> m_labels;
};

} // namespace

std::shared_ptr<const Picture> bothTimelines(const std::array<Side, 2>& sides, const RowSubject& subject) {
    const RankPair ranks = ranksToShow(sides, subject);
    std::array<std::optional<ShownPeriod>, 2> periods;
    for (const std::size_t side : {1, 0})
        if (ranks[side])
            periods[side] = usualPeriod(sides[side], *ranks[side], subject.sides[side], subject.phase,
                                        periods[1] && !subject.tokens ? periods[1]->tokens : subject.tokens);
    LaneChart chart;
    std::array<Text, 2> places;
    for (std::size_t side = 0; side < 2; ++side) {
        if (!periods[side] || !ranks[side]) {
            places[side] = Text::tr("(not recorded)");
            continue;
        }
        const ShownPeriod& period = *periods[side];
        const bool isWhole = SideLanes(chart, sides[side], side, *ranks[side], period).add(subject);
        places[side] = Text::list({Text::tr("Rank %1").arg(sides[side].data.profile().ranks[*ranks[side]].id),
                                   period.step != noId ? Text::tr("Step %1").arg(period.step) : Text(),
                                   period.tokens ? Text::tr("Tokens: %1").arg(*period.tokens) : Text(),
                                   isWhole ? Text() : Text::tr("in part")});
    }
    return std::make_shared<const Picture>(Picture{
        Text::tr("%1 in the baseline (%2) and the candidate (%3)").arg(subject.title).arg(places[0]).arg(places[1]),
        std::move(chart),
        {{Text::tr("This row"), 0xFFC21A},
         {Text::tr("Host side"), 0xB8BCC2},
         {Text::tr("Compute"), lightened(coreKindColour(CoreKind::Cube))},
         {Text::tr("Communication"), lightened(coreKindColour(CoreKind::Communication))}}});
}

} // namespace npulens
