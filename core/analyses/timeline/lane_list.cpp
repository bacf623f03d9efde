#include "core/analyses/timeline/lane_list.h"

#include "core/analyses/timeline/time_scale.h"
#include "core/base/format.h"

#include <algorithm>

namespace npulens {
namespace {

constexpr int counterHeight = 2;

/// Deep lanes would push the device out of sight.
bool foldsByDefault(const LaneChoices::Id& id) {
    return id.second && (id.second->kind == LaneKind::Python || id.second->kind == LaneKind::Cann ||
                         id.second->kind == LaneKind::Group);
}

bool isFolded(const LaneChoices& choices, const LaneChoices::Id& id) {
    return foldsByDefault(id) != choices.toggled.contains(id);
}

bool passes(const QString& title, const QString& filter) {
    const QStringList words = filter.simplified().split(' ', Qt::SkipEmptyParts);
    return words.isEmpty() ||
           std::ranges::any_of(words, [&](const QString& word) { return title.contains(word, Qt::CaseInsensitive); });
}

Text headingOf(const Profile& profile, const ShownRank& rank) {
    const Text name = Text::tr("Rank %1").arg(profile.ranks[rank.index].id);
    return rank.shift == 0 ? name
                           : Text::tr("%1, moved by %2 (an estimate of its clock's offset)")
                                 .arg(name)
                                 .arg((rank.shift > 0 ? "+" : "") + formatExactly(rank.shift));
}

} // namespace

std::vector<LaneEntry> listLanes(const Profile& profile, const std::vector<ShownRank>& ranks,
                                 const LaneChoices& choices, Language language) {
    std::vector<LaneEntry> entries;
    for (std::size_t shown = 0; shown < ranks.size(); ++shown) {
        const ShownRank& rank = ranks[shown];
        const LaneChoices::Id heading{rank.index, std::nullopt};
        entries.push_back({shown, std::nullopt, heading, headingOf(profile, rank).in(language), 0, 1, true,
                           isFolded(choices, heading)});
        const std::vector<Lane>& lanes = rank.timeline->lanes;
        bool hidesPlanes = false;
        for (std::uint32_t number = 0; number < lanes.size(); ++number) {
            const Lane& lane = lanes[number];
            LaneEntry entry{shown, number, {rank.index, lane.key}, laneTitle(profile, lane.key).in(language)};
            const bool hasPlanes = lane.key.kind == LaneKind::Group && number + 1 < lanes.size() &&
                                   lanes[number + 1].key.kind == LaneKind::Plane;
            entry.canFold = lane.rows.size() > 1 || hasPlanes;
            entry.isFolded = entry.canFold && isFolded(choices, entry.id);
            entry.isPinned = choices.pinned.contains(entry.id);
            // Collectives that overlap must not vanish with the planes.
            entry.height = lane.rows.empty()                                    ? counterHeight
                           : entry.isFolded && lane.key.kind != LaneKind::Group ? 1
                                                                                : static_cast<int>(lane.rows.size());
            hidesPlanes = lane.key.kind == LaneKind::Plane ? hidesPlanes
                                                           : hasPlanes && entry.isFolded && choices.filter.isEmpty();
            const bool isHidden = isFolded(choices, heading) || !passes(entry.title, choices.filter) ||
                                  (hidesPlanes && lane.key.kind == LaneKind::Plane);
            if (entry.isPinned && ranks.size() > 1)
                entry.title =
                    Text::list({Text::tr("Rank %1").arg(profile.ranks[rank.index].id), Text::literal(entry.title)})
                        .in(language);
            if (entry.isPinned || !isHidden)
                entries.push_back(entry);
        }
    }
    std::ranges::stable_sort(entries, std::greater(), &LaneEntry::isPinned);
    int top = 0;
    for (LaneEntry& entry : entries)
        entry.top = std::exchange(top, top + entry.height);
    return entries;
}

void reveal(const Profile& profile, const ShownRank& rank, SlicePlace place, Language language, LaneChoices& choices) {
    const auto unfold = [&](const std::optional<LaneKey>& key) {
        if (const LaneChoices::Id id{rank.index, key}; isFolded(choices, id) && choices.toggled.erase(id) == 0)
            choices.toggled.insert(id);
    };
    const std::vector<Lane>& lanes = rank.timeline->lanes;
    unfold(std::nullopt);
    if (place.row > 0)
        unfold(lanes[place.lane].key);
    std::size_t group = place.lane;
    while (group > 0 && lanes[group].key.kind == LaneKind::Plane)
        --group;
    if (group != place.lane)
        unfold(lanes[group].key);
    if (!passes(laneTitle(profile, lanes[place.lane].key).in(language), choices.filter))
        choices.filter.clear();
}

} // namespace npulens
