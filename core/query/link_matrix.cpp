#include "core/query/link_matrix.h"

#include "core/derive/cluster/resolve.h"

#include <algorithm>

#include <QSet>

namespace npulens {
namespace {

using PlaceKey = std::pair<LinkEnd, std::size_t>;

PlaceKey keyOf(LinkEnd end, std::size_t group) {
    return {end, end.isResolved() ? 0 : group};
}

/// Calls `visit(link, group)` for each link of the selection.
template <typename Visit>
void forEachLink(const Profile& profile, const ClusterSelection& selection, const Visit& visit) {
    const Cluster& cluster = clusterOf(profile);
    const Steps steps = linkSteps(profile, selection.steps);
    for (std::size_t group = 0; group < cluster.groups.size(); ++group) {
        // One operator may be the fastest, the middle and the slowest of a link at once.
        std::set<std::tuple<std::int32_t, LinkEnd, LinkEnd>> examples;
        for (const Link& link :
             selection.hasGroup(group) ? std::span(cluster.groups[group].links) : std::span<const Link>()) {
            if (includes(steps, link.step) &&
                (selection.name == StringId::None
                     ? link.addsUp()
                     : link.row == selection.name ||
                           (link.kind == MatrixRow::Example && link.example == selection.name &&
                            examples.emplace(link.step, link.source, link.target).second)))
                visit(link, group);
        }
    }
}

std::vector<LinkMatrix::Place> axisOf(const Profile& profile, const ClusterSelection& selection) {
    std::set<PlaceKey> ends;
    const auto addRank = [&ends](std::int64_t rank) {
        ends.insert(ends.end(), {{static_cast<std::int32_t>(rank)}, 0});
    };
    if (selection.group)
        std::ranges::for_each(clusterOf(profile).groups[*selection.group].members, addRank);
    else
        std::ranges::for_each(profile.ranks, addRank, &Rank::id);
    forEachLink(profile, selection, [&ends](const Link& link, std::size_t group) {
        ends.insert(keyOf(link.source, group));
        ends.insert(keyOf(link.target, group));
    });

    QSet<std::int32_t> summarisedSources;
    for (const LinkRecord& link : profile.summary ? std::span(profile.summary->links) : std::span<const LinkRecord>())
        summarisedSources.insert(link.source);
    std::vector<LinkMatrix::Place> axis;
    QHash<QString, std::int32_t> firstRankOfHost;
    for (const auto& [end, group] : ends) {
        const Rank* rank = profile.findRank(end.rank);
        const bool isRecorded = rank != nullptr && (rank->links || summarisedSources.contains(end.rank));
        const QString& host =
            axis.emplace_back(LinkMatrix::Place{end, group, rank != nullptr ? rank->info.host : QString(), isRecorded})
                .host;
        if (!host.isEmpty() && !firstRankOfHost.contains(host))
            firstRankOfHost.insert(host, end.rank);
    }
    std::ranges::stable_sort(axis, {}, [&](const LinkMatrix::Place& place) {
        return std::tuple(!place.end.isResolved(), place.group, firstRankOfHost.value(place.host, place.end.rank));
    });
    return axis;
}

} // namespace

bool LinkMatrix::holds(const Entry& entry, const Link& link, std::size_t group) const {
    const auto isAt = [&](int index, LinkEnd end) {
        return keyOf(end, group) == PlaceKey(axis[index].end, axis[index].group);
    };
    return link.transport == entry.transport && isAt(entry.source, link.source) && isAt(entry.target, link.target);
}

std::optional<std::size_t> LinkMatrix::find(LinkEnd source, LinkEnd target) const {
    const auto found = std::ranges::find_if(entries, [&](const Entry& entry) {
        return axis[entry.source].end == source && axis[entry.target].end == target;
    });
    return found == entries.end() ? std::nullopt : std::optional<std::size_t>(found - entries.begin());
}

LinkMatrix linkMatrix(const Profile& profile, const ClusterSelection& selection) {
    LinkMatrix matrix{axisOf(profile, selection)};
    std::map<PlaceKey, int> indexOf;
    for (int index = 0; index < std::ssize(matrix.axis); ++index)
        indexOf[{matrix.axis[index].end, matrix.axis[index].group}] = index;
    std::vector<LinkMatrix::Entry> parts;
    forEachLink(profile, selection, [&](const Link& link, std::size_t group) {
        parts.push_back({indexOf[keyOf(link.source, group)], indexOf[keyOf(link.target, group)], link.transport,
                         link.size, link.time});
    });
    const auto identity = [&profile](const LinkMatrix::Entry& entry) {
        return std::tuple(entry.source, entry.target, profile.strings->view(entry.transport));
    };
    std::ranges::stable_sort(parts, {}, identity);
    for (const LinkMatrix::Entry& part : parts) {
        if (matrix.entries.empty() || identity(matrix.entries.back()) != identity(part))
            matrix.entries.push_back({part.source, part.target, part.transport});
        matrix.entries.back().size += part.size;
        matrix.entries.back().time += part.time;
    }
    return matrix;
}

std::vector<StringId> matrixRowNames(const Profile& profile, const ClusterSelection& selection) {
    const Steps steps = linkSteps(profile, selection.steps);
    QHash<StringId, MatrixRow> kinds;
    for (std::size_t group = 0; group < clusterOf(profile).groups.size(); ++group) {
        for (const Link& link : clusterOf(profile).groups[group].links) {
            if (selection.hasGroup(group) && includes(steps, link.step)) {
                kinds.insert(link.row, link.kind);
                kinds.insert(link.example, MatrixRow::Operator);
            }
        }
    }
    std::vector<StringId> names;
    for (auto row = kinds.cbegin(); row != kinds.cend(); ++row)
        if (row.key() != StringId::None && (selection.group || row.value() != MatrixRow::Operator))
            names.push_back(row.key());
    std::ranges::sort(names, {},
                      [&](StringId name) { return std::pair(kinds.value(name), profile.strings->view(name)); });
    return names;
}

} // namespace npulens
