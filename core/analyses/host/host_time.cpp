#include "core/analyses/host/host_time.h"

#include "core/analyses/timeline/shown_rank.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;

/// Calls `visit(slice, parent)` for a row's slices; `parent` is the index of the slice above that holds it, if any.
template <typename Visit>
void withParents(std::span<const Slice> row, std::span<const Slice> above, const Visit& visit) {
    std::size_t parent = 0;
    for (std::size_t index = 0; index < row.size(); ++index) {
        while (parent + 1 < above.size() && above[parent + 1].start <= row[index].start)
            ++parent;
        const bool holds =
            parent < above.size() && above[parent].start <= row[index].start && row[index].end <= above[parent].end;
        visit(index, holds ? std::optional(parent) : std::nullopt);
    }
}

struct CallSums {
    std::int64_t count = 0;
    Ns self = 0;
    Ns total = 0;
    Ns longest = 0;
    Ns deviceSelf = 0;
    Ns deviceTotal = 0;
};

void addLane(const RankTimeline& timeline, const Lane& lane, const std::optional<Coverage>& scope,
             QHash<StringId, CallSums>& sums) {
    struct Call {
        std::optional<std::size_t> parent;
        Ns inside = 0;
        Ns deviceInside = 0;
    };
    std::vector<std::vector<Call>> calls;
    for (std::size_t row = 0; row < lane.rows.size(); ++row) {
        std::vector<Call>& own = calls.emplace_back(lane.rows[row].size());
        if (row > 0)
            withParents(lane.rows[row], lane.rows[row - 1],
                        [&own](std::size_t index, auto parent) { own[index].parent = parent; });
    }
    for (std::size_t row = lane.rows.size(); row-- > 0;) {
        for (std::size_t index = 0; index < calls[row].size(); ++index) {
            const Slice& slice = lane.rows[row][index];
            const Call& call = calls[row][index];
            const Ns launched = slice.link == noLink ? 0 : timeline.operators[slice.link].launched;
            if (call.parent) {
                calls[row - 1][*call.parent].inside += slice.duration();
                calls[row - 1][*call.parent].deviceInside += call.deviceInside + launched;
            }
            if (scope && scope->within(slice.start, slice.start + 1) == 0)
                continue;
            bool isRepeat = false;
            std::size_t level = row;
            for (auto outer = call.parent; outer && !isRepeat; outer = calls[level][*outer].parent)
                isRepeat = lane.rows[--level][*outer].name == slice.name;
            CallSums& sum = sums[slice.name];
            sum = {sum.count + 1,
                   sum.self + slice.duration() - call.inside,
                   sum.total + (isRepeat ? 0 : slice.duration()),
                   std::max(sum.longest, slice.duration()),
                   sum.deviceSelf + launched,
                   sum.deviceTotal + (isRepeat ? 0 : launched + call.deviceInside)};
        }
    }
}

} // namespace

std::optional<Coverage> hostScope(const Rank& rank, const Filter& filter) {
    if (!filter.time && filter.steps.empty())
        return std::nullopt;
    Coverage scope;
    if (filter.time)
        scope.add(filter.time->on(rank.id).start, filter.time->on(rank.id).end);
    else if (rank.activity)
        for (const StepWindow& window : rank.activity->steps)
            if (filter.hasStep(window.step))
                scope.add(window.start, window.end);
    return scope;
}

Table hostCallTable(const Dataset& data, const Rank& rank, const RankTimeline& timeline, LaneKind kind,
                    const Filter& filter) {
    const std::optional<Coverage> scope = hostScope(rank, filter);
    QHash<StringId, CallSums> sums;
    for (const Lane& lane : timeline.lanes)
        if (lane.key.kind == kind)
            addLane(timeline, lane, scope, sums);

    const bool ofOperators = kind == LaneKind::Operators;
    const auto deviceAudience = ofOperators ? Column::Audience::All : Column::Audience::Nobody;
    Table table{ofOperators ? Text::tr("Host operators of rank %1").arg(rank.id)
                            : Text::tr("CANN calls of rank %1").arg(rank.id),
                {{"name", Text::tr("Name")},
                 {"count", Text::tr("Count"), Kind::Count},
                 {"self_ns", Text::tr("Self"), Kind::Duration},
                 {"share", Text::tr("Share"), Kind::Share},
                 {"total_ns", Text::tr("Total"), Kind::Duration},
                 {"max_ns", Text::tr("Max"), Kind::Duration},
                 {"device_self_ns", Text::tr("Device self"), Kind::Duration, deviceAudience},
                 {"device_total_ns", Text::tr("Device total"), Kind::Duration, deviceAudience},
                 {"rank", Text::tr("Rank"), Kind::Id, Column::Audience::Programs}}};
    const QStringList words = filter.text.simplified().split(' ', Qt::SkipEmptyParts);
    std::map<std::pair<Ns, QString>, CallSums> ordered;
    Ns all = 0;
    for (auto sum = sums.cbegin(); sum != sums.cend(); ++sum) {
        const QString name = data.text(sum.key());
        all += sum->self;
        if (std::ranges::all_of(words,
                                [&name](const QString& word) { return name.contains(word, Qt::CaseInsensitive); }))
            ordered[{-sum->self, name}] = *sum;
    }
    for (const auto& [key, sum] : ordered)
        table.rows.push_back({key.second, sum.count, sum.self, shareOf(sum.self, all), sum.total, sum.longest,
                              sum.deviceSelf, sum.deviceTotal, rank.id});
    return table;
}

Table hostActivityTable(const Dataset& data, const RankTimeline& timeline, TimeRange stretch) {
    constexpr std::size_t mostPerLane = 3;
    const auto inside = [stretch](const Slice& slice) {
        return std::min(slice.end, stretch.end) - std::max(slice.start, stretch.start);
    };
    Table table{Text::tr("What the host was doing"),
                {{"name", Text::tr("Name")}, {"share", Text::tr("Share"), Kind::Share}, {"lane", Text::tr("Lane")}}};
    for (const Lane& lane : timeline.lanes) {
        if (!isOnHost(lane.key.kind) || lane.key.kind == LaneKind::HostSteps)
            continue;
        std::map<StringId, Ns> times;
        std::span<const Slice> above;
        for (const SliceRow& whole :
             std::span(lane.rows).first(lane.key.kind == LaneKind::Python ? lane.rows.size() : 1)) {
            const auto row = slicesTouching(whole, stretch);
            withParents(row, above, [&](std::size_t index, std::optional<std::size_t> parent) {
                times[row[index].name] += inside(row[index]);
                if (parent)
                    times[above[*parent].name] -= inside(row[index]);
            });
            above = row;
        }
        std::set<std::pair<Ns, QString>> longest;
        for (const auto& [name, time] : times)
            if (time > 0 && time >= stretch.length() / 50)
                longest.emplace(-time, sliceLabel(data, lane, {.name = name}).in(Language::English));
        while (longest.size() > mostPerLane)
            longest.erase(std::prev(longest.end()));
        for (const auto& [time, name] : longest)
            table.rows.push_back({name, shareOf(-time, stretch.length()), laneTitle(data.profile(), lane.key)});
    }
    std::ranges::stable_sort(table.rows, std::greater(),
                             [](const std::vector<Cell>& row) { return std::get<double>(row[1]); });
    return table;
}

} // namespace npulens
