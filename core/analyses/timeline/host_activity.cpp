#include "core/analyses/timeline/host_activity.h"

#include "core/analyses/timeline/shown_rank.h"
#include "core/query/grouping.h"
#include "core/query/slice_parents.h"
#include <algorithm>

namespace npulens {

Table hostActivityTable(const Dataset& data, const RankTimeline& timeline, TimeRange stretch) {
    constexpr std::size_t mostPerLane = 3;
    const auto inside = [stretch](const Slice& slice) {
        return std::min(slice.end, stretch.end) - std::max(slice.start, stretch.start);
    };
    Table table{
        Text::tr("What the host was doing"),
        {{"name", Text::tr("Name")}, {"share", Text::tr("Share"), Column::Kind::Share}, {"lane", Text::tr("Lane")}}};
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
            table.rows.push_back({name, shareOf(-time, stretch.length()), laneTitle(data.profile(), lane)});
    }
    std::ranges::stable_sort(table.rows.stored(), std::greater(),
                             [](const std::vector<Cell>& row) { return std::get<double>(row[1]); });
    return table;
}

} // namespace npulens
