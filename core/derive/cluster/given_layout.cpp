#include "core/derive/cluster/given_layout.h"

#include "core/base/format.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/stages.h"

#include <algorithm>

namespace npulens {
namespace {

Text misfitOfCount(const Profile& profile, const RankGrid& grid) {
    const Cluster& cluster = clusterOf(profile);
    // The run also knows the ranks that were not chosen for reading.
    std::set<std::int64_t> found = profile.rankIds();
    if (profile.run < profile.runs.size())
        found.insert(profile.runs[profile.run].ranks.begin(), profile.runs[profile.run].ranks.end());
    const std::int64_t least =
        1 + std::max(*found.rbegin(), cluster.missingRanks.empty() ? 0 : *cluster.missingRanks.rbegin());
    const auto leavesTheProfile = [](const CommunicationGroup& group) {
        return std::ranges::any_of(group.links, [](const Link& link) { return !link.target.isResolved(); });
    };
    const bool isExact =
        std::ranges::any_of(profile.ranks, [least](const Rank& rank) { return rank.info.worldSize == least; }) ||
        (least > 1 && std::ssize(found) == least && std::ranges::none_of(cluster.groups, leavesTheProfile));
    if (grid.ranks() > largestJob)
        return Text::tr("They multiply to more than %1 ranks.").arg(formatCount(largestJob));
    if (isExact ? grid.ranks() == least : grid.ranks() >= least)
        return {};
    return (isExact ? Text::tr("They multiply to %1 ranks, but the job has %2.")
                    : Text::tr("They multiply to %1 ranks, but the job has at least %2."))
        .arg(grid.ranks())
        .arg(least);
}

Text misfitOfDeclared(const Profile& profile, const RankGrid& grid) {
    if (const std::optional<RankGrid> declared = declaredGrid(profile))
        for (const Dimension dimension : allDimensions)
            if (declared->size(dimension) != grid.size(dimension) &&
                (dimension != Dimension::Expert || grid.size(dimension) > 1))
                return Text::tr("The job declares %1.")
                    .arg(formatLayout({{nameOf(dimension), declared->size(dimension)}}));
    for (const Rank& rank : profile.ranks) {
        for (const ListedGroup& group : rank.info.layout.groups) {
            const qsizetype known = dimensionNames.indexOf(group.role.toLower());
            const auto dimension = static_cast<Dimension>(known);
            if (known < 0 || dimension == Dimension::Expert || group.members.isEmpty())
                continue;
            const auto isInIt = [&](std::int64_t member) {
                return grid.firstOfGroup(member, dimension) == grid.firstOfGroup(group.members.front(), dimension);
            };
            if (group.members.size() != grid.size(dimension) || !std::ranges::all_of(group.members, isInIt))
                return Text::tr("The job declares the ranks %1 as one %2 group.")
                    .arg(formatRangesBriefly({group.members.begin(), group.members.end()}))
                    .arg(group.role);
        }
    }
    return {};
}

/// A group is every combination of some indices in each dimension.
bool isBlockOfGrid(const Profile& profile, const RankGrid& grid, const std::vector<std::int64_t>& members) {
    std::vector<std::int64_t> block{0};
    for (const Dimension dimension : std::span(allDimensions).first(allDimensions.size() - 1)) {
        std::set<std::int64_t> offsets;
        for (const std::int64_t member : members)
            offsets.insert(member - grid.firstOfGroup(member, dimension));
        for (const std::int64_t corner : std::exchange(block, {}))
            for (const std::int64_t offset : offsets)
                block.push_back(corner + offset);
    }
    return std::ranges::none_of(block, [&](std::int64_t id) {
        const Rank* rank = profile.findRank(id);
        return rank != nullptr && rank->calls && !std::ranges::binary_search(members, id);
    });
}

/// A few groups may follow no dimension, as those of experts can.
Text misfitOfGroups(const Profile& profile, const RankGrid& grid) {
    std::size_t judged = 0;
    std::vector<const CommunicationGroup*> across;
    for (const CommunicationGroup& group : clusterOf(profile).groups) {
        if (group.pointToPoint || group.members.size() < 2)
            continue;
        ++judged;
        if (!isBlockOfGrid(profile, grid, group.members))
            across.push_back(&group);
    }
    if (across.size() * 4 <= judged)
        return {};
    return Text::tr("Ranks %1 communicate as one group, which contradicts these sizes.")
        .arg(formatRangesBriefly({across.front()->members.begin(), across.front()->members.end()}));
}

} // namespace

void requireLayoutFits(const Profile& profile) {
    if (profile.givenLayout.empty() || profile.ranks.empty())
        return;
    const RankGrid grid(profile.givenLayout);
    Text misfit = misfitOfCount(profile, grid);
    if (misfit.isEmpty() && !grid.fitsExperts())
        misfit = Text::tr("The ranks of a stage do not divide into expert groups of that size.");
    for (const auto test : {misfitOfDeclared, misfitOfGroups})
        if (misfit.isEmpty())
            misfit = test(profile, grid);
    if (!misfit.isEmpty())
        throw UsageError(
            "no-such-layout", profile.path,
            Text::sentences({Text::tr("The sizes %1 do not fit.").arg(formatLayout(profile.givenLayout)), misfit}),
            Text::tr("Give them innermost first. The product of tp, cp, dp and pp is the number of ranks."));
}

} // namespace npulens
