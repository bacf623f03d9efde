#include "core/derive/parallel/expert_groups.h"

#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/stages.h"
#include "core/derive/derived.h"
#include "core/derive/parallel/traffic.h"

#include <algorithm>

namespace npulens {
namespace {

/// What a rank's communication shows of its experts.
struct TokenTraffic {
    bool exists = false;
    std::int32_t group = noId; ///< That of its all-to-alls.
};

TokenTraffic tokenTrafficOf(const Profile& profile, std::uint32_t rank) {
    const Traffic& traffic = trafficOf(profile);
    const std::vector<Exchange>& exchanges = meetingsOf(profile).ofRank[rank];
    const bool hasExperts = !expertMatmulsOf(profile)[rank].empty();
    TokenTraffic found;
    for (std::size_t index = 0; index < exchanges.size() && found.group == noId; ++index) {
        const ExchangeLabel label = traffic.ofRank[rank][index];
        const std::optional<Dimension> dimension = traffic.roles[label.role].dimension;
        // Context parallelism has all-to-alls too, and NCCL runs them with its kernel for sends.
        const bool isAllToAll =
            label.kind == OperatorKind::AllToAll || (label.kind == OperatorKind::SendReceive && profile.isGpu());
        if (isExpertKernel(label.kind) ||
            (isAllToAll && (dimension == Dimension::Expert || (hasExperts && dimension != Dimension::Context))))
            found = {true, exchanges[index].group};
    }
    return found;
}

const ListedGroup* declaredExpertGroup(const Rank& rank) {
    const ListedGroup* found = nullptr;
    // A group that also spans the tensor dimension counts only where there is no other.
    for (const ListedGroup& group : rank.info.layout.groups)
        if (dimensionOfRole(group.role) == Dimension::Expert && group.members.size() > 1 &&
            (found == nullptr || group.members.size() < found->members.size()))
            found = &group;
    return found;
}

std::vector<ExpertGroup> findExpertGroups(const Profile& profile) {
    enum Source : std::uint8_t { Declared, Observed, Grid, Stage };
    const Cluster& cluster = clusterOf(profile);
    const std::optional<RankGrid> grid = gridOf(profile);
    std::map<std::pair<Source, std::int64_t>, std::size_t> numbers;
    std::vector<ExpertGroup> groups;
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        const auto join = [&](Source source, std::int64_t key, const auto& members) {
            const auto [number, isNew] = numbers.try_emplace({source, key}, groups.size());
            if (isNew)
                groups.push_back({{members.begin(), members.end()}});
            groups[number->second].members.push_back(rank.id);
            groups[number->second].ranks.push_back(index);
        };
        if (const ListedGroup* declared = declaredExpertGroup(rank))
            join(Declared, declared->members.front(), declared->members);
        else if (const TokenTraffic tokens = tokenTrafficOf(profile, index); tokens.group != noId)
            join(Observed, tokens.group, cluster.groups[tokens.group].members);
        else if (grid && grid->size(Dimension::Expert) > 1)
            join(Grid, grid->expertGroupOf(rank.id), std::array{rank.id});
        else if (tokens.exists)
            join(Stage, cluster.places[index].stage, std::array{rank.id});
    }
    for (ExpertGroup& group : groups) {
        std::ranges::sort(group.members);
        group.members.erase(std::unique(group.members.begin(), group.members.end()), group.members.end());
    }
    return groups;
}

} // namespace

const std::vector<ExpertGroup>& expertGroupsOf(const Profile& profile) {
    return derived<findExpertGroups>(profile);
}

} // namespace npulens
