#include "core/analyses/host/host_time.h"

#include "core/base/append.h"
#include "core/query/grouping.h"
#include "core/query/kernel_query.h"
#include "core/query/rank_scope.h"
#include "core/query/slice_parents.h"

#include <algorithm>

namespace npulens {
namespace {

using Kind = Column::Kind;

struct CallSums {
    HostCall call;
    std::vector<Ns> durations;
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
            sum.durations.push_back(slice.duration());
            sum.call.self += slice.duration() - call.inside;
            sum.call.total += isRepeat ? 0 : slice.duration();
            sum.call.deviceSelf += launched;
            sum.call.deviceTotal += isRepeat ? 0 : launched + call.deviceInside;
        }
    }
}

} // namespace

std::vector<HostCall> hostCallsOf(const Dataset& data, const Rank& rank, const RankTimeline& timeline, LaneKind kind,
                                  const Filter& filter) {
    const std::optional<Coverage> scope = hostScope(rank, filter);
    QHash<StringId, CallSums> sums;
    for (const Lane& lane : timeline.lanes)
        if (lane.key.kind == kind)
            addLane(timeline, lane, scope, sums);

    const QStringList words = wordsBesidesConditions(filter.text);
    std::vector<HostCall> calls;
    Ns all = 0;
    for (auto sum = sums.begin(); sum != sums.end(); ++sum) {
        HostCall& call = sum->call;
        call.name = data.text(sum.key());
        call.durations = DurationSpread::of(std::move(sum->durations));
        all += call.self;
        if (std::ranges::all_of(words,
                                [&call](const QString& word) { return call.name.contains(word, Qt::CaseInsensitive); }))
            calls.push_back(call);
    }
    for (HostCall& call : calls)
        call.share = shareOf(call.self, all);
    std::ranges::sort(calls, {}, [](const HostCall& call) { return std::pair(-call.self, call.name); });
    return calls;
}

Text runtimeCallsTitle(const Profile& profile) {
    return profile.isGpu() ? Text::tr("Runtime calls") : Text::tr("CANN calls");
}

Table hostCallTable(std::span<const HostCall> calls, const Rank& rank, LaneKind kind) {
    const bool ofOperators = kind == LaneKind::Operators;
    const auto deviceAudience = ofOperators ? Column::Audience::All : Column::Audience::Nobody;
    const Text title = ofOperators       ? Text::tr("Host operators of rank %1")
                       : rank.info.isGpu ? Text::tr("Runtime calls of rank %1")
                                         : Text::tr("CANN calls of rank %1");
    Table table{title.arg(rank.id),
                {{"name", Text::tr("Name")},
                 {"count", Text::tr("Count"), Kind::Count},
                 {"self_ns", Text::tr("Self"), Kind::Duration},
                 {"share", Text::tr("Share"), Kind::Share},
                 {"total_ns", Text::tr("Total"), Kind::Duration},
                 {"max_ns", Text::tr("Max"), Kind::Duration},
                 {"device_self_ns", Text::tr("Device self"), Kind::Duration, deviceAudience},
                 {"device_total_ns", Text::tr("Device total"), Kind::Duration, deviceAudience},
                 {"rank", Text::tr("Rank"), Kind::Id, Column::Audience::Programs},
                 {"mean_ns", Text::tr("Mean"), Kind::Duration, Column::Audience::Programs},
                 {"min_ns", Text::tr("Min"), Kind::Duration, Column::Audience::Programs},
                 {"median_ns", Text::tr("Median"), Kind::Duration, Column::Audience::Programs}}};
    append(table.columns, scatterColumns());
    table.columns.push_back({"api_level", Text::tr("API level"), Kind::Text,
                             ofOperators ? Column::Audience::Nobody : Column::Audience::Programs,
                             Text::tr("The layer of CANN that the function belongs to, such as acl or runtime.")});
    for (const HostCall& call : calls) {
        const DurationSpread& spread = call.durations;
        Row row{call.name,       spread.count,     call.self, call.share,    call.total, spread.max,
                call.deviceSelf, call.deviceTotal, rank.id,   spread.mean(), spread.min, spread.median};
        append(row, scatterCells(spread));
        row.emplace_back();
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace npulens
