#include "core/analyses/timeline/lane_list.h"

#include "core/analyses/timeline/time_scale.h"
#include "core/base/format.h"

#include <algorithm>

namespace npulens {
namespace {

using LaneId = LaneChoices::Id;

constexpr int counterHeight = 2;

/// Deep lanes, and the hundreds of counters of a chip, would push the device out of sight.
bool foldsByDefault(const LaneId& id, const RankTimeline& timeline) {
    if (!id.second)
        return false;
    const LaneKind kind = id.second->kind;
    return kind == LaneKind::Python || kind == LaneKind::Cann || kind == LaneKind::Group ||
           (kind == LaneKind::Counter && !timeline.kernels.empty());
}

bool isFolded(const LaneChoices& choices, const LaneId& id, const RankTimeline& timeline) {
    return foldsByDefault(id, timeline) != choices.toggled.contains(id);
}

/// By its role, its id or its family.
bool passes(const Profile& profile, const Lane& lane, const QString& filter, Language language) {
    const QStringList words = filter.simplified().split(' ', Qt::SkipEmptyParts);
    if (words.isEmpty())
        return true;
    const QString text = laneTitle(profile, lane).in(language) + ' ' + laneTitle(profile, lane.key).in(language) + ' ' +
                         profile.strings->text(lane.key.family);
    return std::ranges::any_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

Text headingOf(const Profile& profile, const ShownRank& rank) {
    if (const Rank& own = profile.ranks[rank.index]; own.info.isForeignTrace && own.idIsAssumed)
        return Text::literal(own.folder.section('/', -1));
    const Text name = Text::tr("Rank %1").arg(profile.ranks[rank.index].id);
    return rank.shift == 0 ? name
                           : Text::tr("%1, shifted by %2 (its estimated clock offset)")
                                 .arg(name)
                                 .arg((rank.shift > 0 ? "+" : "") + formatMoment(rank.shift));
}

/// The group of a plane, the family of a track or a counter, or else the rank.
LaneId parentOf(const ShownRank& rank, std::size_t lane) {
    const std::vector<Lane>& lanes = rank.timeline->lanes;
    const LaneKey& key = lanes[lane].key;
    if (key.family != StringId::None)
        return {rank.index, LaneKey{.kind = isTrack(key.kind) ? LaneKind::Track : key.kind, .family = key.family}};
    while (lane > 0 && lanes[lane].key.kind == LaneKind::Plane)
        --lane;
    const bool hasGroup = key.kind == LaneKind::Plane && lanes[lane].key.kind == LaneKind::Group;
    return {rank.index, hasGroup ? std::optional(lanes[lane].key) : std::nullopt};
}

bool belongsInBrief(const Lane& lane) {
    const auto hasKernel = [](const SliceRow& row) {
        return std::ranges::any_of(row, [](const Slice& slice) { return slice.link != noLink; });
    };
    return lane.key.kind == LaneKind::Phases || lane.key.kind == LaneKind::Plane ||
           (lane.holdsKernels() && std::ranges::any_of(lane.rows, hasKernel));
}

class LaneTree {
public:
    LaneTree(const Profile& profile, const std::vector<ShownRank>& ranks, const LaneChoices& choices, Language language)
        : m_profile(profile), m_ranks(ranks), m_choices(choices), m_language(language),
          m_isFiltered(!choices.filter.trimmed().isEmpty()) {
        for (std::size_t shown = 0; shown < ranks.size(); ++shown)
            addRank(shown);
        for (auto& [parent, children] : m_children)
            std::ranges::stable_sort(children, {}, [&choices](const LaneEntry& entry) {
                const auto place = choices.places.find(entry.id);
                return place != choices.places.end() ? place->second : std::numeric_limits<std::size_t>::max();
            });
    }

    void appendAll(const std::optional<LaneId>& parent, std::vector<LaneEntry>& entries) const {
        for (const LaneEntry& entry : childrenOf(parent)) {
            entries.push_back(entry);
            appendAll(entry.id, entries);
        }
    }

    /// Those that scroll.
    void appendShown(const std::optional<LaneId>& parent, std::vector<LaneEntry>& entries) const {
        for (const LaneEntry& entry : childrenOf(parent)) {
            if (m_choices.hidden.contains(entry.id))
                continue;
            const std::size_t before = entries.size();
            if (!entry.lane || (!entry.isPinned && isWanted(entry)))
                entries.push_back(entry);
            if (!entry.isFolded || (m_isFiltered && parent))
                appendShown(entry.id, entries);
            const bool isEmptyFamily = parent && !entry.lane && entries.size() == before + 1;
            if (isEmptyFamily && (m_isFiltered || isBrief(entry)))
                entries.pop_back();
        }
    }

private:
    std::span<const LaneEntry> childrenOf(const std::optional<LaneId>& parent) const {
        const auto children = m_children.find(parent);
        return children != m_children.end() ? std::span(children->second) : std::span<const LaneEntry>();
    }

    bool isBrief(const LaneEntry& entry) const {
        return m_choices.isBrief(m_ranks.size()) && !m_ranks[entry.shown].timeline->kernels.empty();
    }

    bool isWanted(const LaneEntry& entry) const {
        const Lane& lane = m_ranks[entry.shown].timeline->lanes[*entry.lane];
        return m_isFiltered ? passes(m_profile, lane, m_choices.filter, m_language)
                            : !isBrief(entry) || belongsInBrief(lane) || m_choices.needed.contains(entry.id);
    }

    void addHeading(std::size_t shown, const LaneId& id, const Text& title, const std::optional<LaneId>& parent) {
        m_children[parent].push_back({.shown = shown,
                                      .id = id,
                                      .title = title.in(m_language),
                                      .canFold = true,
                                      .isFolded = isFolded(m_choices, id, *m_ranks[shown].timeline),
                                      .depth = parent ? 1 : 0,
                                      .parent = parent});
    }

    void addRank(std::size_t shown) {
        const ShownRank& rank = m_ranks[shown];
        const LaneId heading{rank.index, std::nullopt};
        addHeading(shown, heading, headingOf(m_profile, rank), std::nullopt);
        const std::vector<Lane>& lanes = rank.timeline->lanes;
        for (std::uint32_t number = 0; number < lanes.size(); ++number) {
            const Lane& lane = lanes[number];
            const LaneId parent = parentOf(rank, number);
            if (lane.key.family != StringId::None && !m_children.contains(parent)) {
                const Text family = Text::literal(m_profile.strings->text(lane.key.family));
                addHeading(shown, parent, isTrack(lane.key.kind) ? family : Text::tr("Counters: %1").arg(family),
                           heading);
            }
            LaneEntry entry{shown, number, {rank.index, lane.key}, laneTitle(m_profile, lane).in(m_language)};
            const bool hasPlanes = lane.key.kind == LaneKind::Group && number + 1 < lanes.size() &&
                                   lanes[number + 1].key.kind == LaneKind::Plane;
            entry.canFold = lane.rows.size() > 1 || hasPlanes;
            entry.isFolded = entry.canFold && isFolded(m_choices, entry.id, *rank.timeline);
            entry.isPinned = m_choices.isPinned(entry.id);
            // Collectives that overlap must not vanish with the planes.
            entry.height = lane.rows.empty()                                    ? counterHeight
                           : entry.isFolded && lane.key.kind != LaneKind::Group ? 1
                                                                                : static_cast<int>(lane.rows.size());
            entry.depth = parent == heading ? 1 : 2;
            entry.parent = parent;
            m_children[parent].push_back(std::move(entry));
        }
        // A role has another group, and so another id, on each rank.
        std::vector<LaneEntry>& own = m_children[heading];
        const auto isGroup = [](const LaneEntry& entry) { return entry.id.second->kind == LaneKind::Group; };
        const auto groups = std::ranges::find_if(own, isGroup);
        std::ranges::stable_sort(groups, std::find_if_not(groups, own.end(), isGroup), {}, &LaneEntry::title);
    }

    const Profile& m_profile;
    const std::vector<ShownRank>& m_ranks;
    const LaneChoices& m_choices;
    Language m_language;
    bool m_isFiltered;
    std::map<std::optional<LaneId>, std::vector<LaneEntry>> m_children;
};

/// Moves an element to the place of another, which gives way towards where the first was.
void moveTo(std::vector<LaneId>& ids, const LaneId& moved, const LaneId& target) {
    const auto from = std::ranges::find(ids, moved);
    const auto to = std::ranges::find(ids, target);
    if (from == ids.end() || to == ids.end())
        return;
    if (from < to)
        std::rotate(from, from + 1, to + 1);
    else
        std::rotate(to, from, from + 1);
}

} // namespace

std::vector<LaneEntry> listLanes(const Profile& profile, const std::vector<ShownRank>& ranks,
                                 const LaneChoices& choices, Language language) {
    const LaneTree tree(profile, ranks, choices, language);
    std::vector<LaneEntry> entries;
    if (!choices.pinned.empty())
        tree.appendAll(std::nullopt, entries);
    std::erase_if(entries,
                  [&](const LaneEntry& entry) { return !entry.isPinned || choices.hidden.contains(entry.id); });
    std::ranges::sort(entries, {}, [&](const LaneEntry& entry) { return std::ranges::find(choices.pinned, entry.id); });
    for (LaneEntry& entry : entries) {
        entry.depth = 1;
        if (ranks.size() > 1)
            entry.title =
                Text::list({Text::tr("Rank %1").arg(profile.ranks[entry.id.first].id), Text::literal(entry.title)})
                    .in(language);
    }
    tree.appendShown(std::nullopt, entries);
    int top = 0;
    for (LaneEntry& entry : entries)
        entry.top = std::exchange(top, top + entry.height);
    return entries;
}

std::vector<LaneEntry> allLanes(const Profile& profile, const std::vector<ShownRank>& ranks, const LaneChoices& choices,
                                Language language) {
    std::vector<LaneEntry> entries;
    LaneTree(profile, ranks, choices, language).appendAll(std::nullopt, entries);
    return entries;
}

void moveLane(const std::vector<LaneEntry>& all, const LaneEntry& moved, const LaneEntry& target,
              LaneChoices& choices) {
    if (moved.isPinned) {
        moveTo(choices.pinned, moved.id, target.id);
        return;
    }
    std::vector<LaneId> siblings;
    for (const LaneEntry& entry : all)
        if (entry.parent == moved.parent)
            siblings.push_back(entry.id);
    moveTo(siblings, moved.id, target.id);
    for (std::size_t place = 0; place < siblings.size(); ++place)
        choices.places[siblings[place]] = place;
}

void reveal(const Profile& profile, const ShownRank& rank, SlicePlace place, Language language, LaneChoices& choices) {
    const auto open = [&](const LaneId& id, bool unfolds) {
        choices.hidden.erase(id);
        if (unfolds && isFolded(choices, id, *rank.timeline) && choices.toggled.erase(id) == 0)
            choices.toggled.insert(id);
    };
    const Lane& lane = rank.timeline->lanes[place.lane];
    const LaneId id{rank.index, lane.key};
    open(id, place.row > 0);
    if (choices.isPinned(id))
        return;
    open({rank.index, std::nullopt}, true);
    open(parentOf(rank, place.lane), true);
    choices.needed.insert(id);
    if (!passes(profile, lane, choices.filter, language))
        choices.filter.clear();
}

} // namespace npulens
