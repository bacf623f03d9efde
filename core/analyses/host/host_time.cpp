#include "core/analyses/host/host_time.h"

#include "core/query/grouping.h"
#include "core/query/rank_scope.h"
#include "core/query/slice_parents.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;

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

} // namespace npulens
