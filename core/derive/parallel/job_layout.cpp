#include "core/derive/parallel/job_layout.h"

#include "core/derive/cluster/resolve.h"
#include "core/derive/cluster/stages.h"
#include "core/derive/derived.h"
#include "core/derive/parallel/expert_groups.h"
#include "core/derive/parallel/traffic.h"

#include <algorithm>

namespace npulens {
namespace {

/// Each source fills only what the better ones before it have left open.
class LayoutSearch {
public:
    explicit LayoutSearch(const Profile& profile) : m_profile(profile), m_cluster(clusterOf(profile)) {
        m_layout.indices.assign(profile.ranks.size(), {{noId, noId, noId, noId, noId}});
    }

    JobLayout run() && {
        const std::optional<RankGrid> grid = gridOf(m_profile);
        if (grid)
            m_layout.origin = m_profile.givenLayout.empty() ? JobLayout::Origin::Metadata : JobLayout::Origin::User;
        for (const ExpertGroup& group : expertGroupsOf(m_profile))
            for (const std::uint32_t rank : group.ranks)
                placeAmong(rank, Dimension::Expert, group.members);
        for (std::size_t rank = 0; rank < m_profile.ranks.size(); ++rank)
            takeDeclared(rank, grid);
        if (!grid) {
            takeObservedGroups();
            completeReplicas();
        }
        for (const Dimension dimension : allDimensions)
            for (PerDimension& indices : m_layout.indices)
                if (m_layout.origin != JobLayout::Origin::Unknown && m_layout.sizes[dimension] == 1)
                    indices[dimension] = 0;
        return std::move(m_layout);
    }

private:
    void place(std::size_t rank, Dimension dimension, std::int64_t index, std::int64_t size = 0) {
        if (std::int64_t& known = m_layout.indices[rank][dimension]; known == noId && index != noId) {
            known = index;
            m_layout.sizes[dimension] = std::max({m_layout.sizes[dimension], size, index + 1});
        }
    }

    template <typename Members>
    void placeAmong(std::size_t rank, Dimension dimension, const Members& members) {
        if (const auto own = std::ranges::find(members, m_profile.ranks[rank].id); own != members.end())
            place(rank, dimension, std::distance(members.begin(), own), std::ssize(members));
    }

    void restsOn(JobLayout::Origin origin) {
        if (m_layout.origin == JobLayout::Origin::Unknown)
            m_layout.origin = origin;
    }

    void takeDeclared(std::size_t rank, const std::optional<RankGrid>& grid) {
        const RankPlace& known = m_cluster.places[rank];
        for (const ListedGroup& group : m_profile.ranks[rank].info.layout.groups) {
            if (const qsizetype dimension = dimensionNames.indexOf(group.role.toLower()); dimension >= 0) {
                placeAmong(rank, static_cast<Dimension>(dimension), group.members);
                restsOn(JobLayout::Origin::Groups);
            }
        }
        if (grid) {
            for (const Dimension dimension : allDimensions)
                place(rank, dimension, grid->indexOf(m_profile.ranks[rank].id, dimension), grid->size(dimension));
        } else if (known.indices) {
            place(rank, Dimension::Tensor, known.indices->tensor);
            place(rank, Dimension::Data, known.indices->data);
            restsOn(JobLayout::Origin::Metadata);
        }
        place(rank, Dimension::Pipeline, known.stage);
    }

    void takeObservedGroups() {
        const Traffic& traffic = trafficOf(m_profile);
        for (std::size_t index = 0; index < m_cluster.groups.size(); ++index) {
            const CommunicationGroup& group = m_cluster.groups[index];
            const std::optional<Dimension> dimension = traffic.dimensionOfGroup[index];
            if (!dimension || group.members.size() < 2)
                continue;
            restsOn(dimensionOfRole(group.role) ? JobLayout::Origin::Groups : JobLayout::Origin::Traffic);
            for (const std::int64_t member : group.observed)
                if (const Rank* rank = m_profile.findRank(member);
                    rank != nullptr && (dimension == Dimension::Tensor || dimension == Dimension::Context))
                    placeAmong(rank - m_profile.ranks.data(), *dimension, group.members);
        }
        if (m_layout.sizes[Dimension::Pipeline] > 1)
            restsOn(m_cluster.stagesAreInferred ? JobLayout::Origin::Traffic : JobLayout::Origin::Groups);
    }

    /// Ranks that agree in every other dimension are replicas. Where the traffic shows neither replicas nor shards, the
    /// ranks of a stage may be either.
    void completeReplicas() {
        const std::vector<TrafficRole>& roles = trafficOf(m_profile).roles;
        const bool reducesGradients = std::ranges::count(roles, Dimension::Data, &TrafficRole::dimension) > 0;
        // Without communication files the shards are known to exist, but not which ranks they are.
        const bool hasShards = std::ranges::count(roles, Dimension::Tensor, &TrafficRole::dimension) > 0;
        const bool knowsShards = m_layout.sizes[Dimension::Tensor] > 1 || (reducesGradients && !hasShards);
        if (m_layout.origin == JobLayout::Origin::Unknown ||
            (m_layout.origin == JobLayout::Origin::Traffic && !knowsShards)) {
            m_layout.sizes[Dimension::Data] = m_layout.sizes[Dimension::Tensor] = noId;
            return;
        }
        std::map<std::array<std::int64_t, 3>, std::int64_t> replicas;
        for (std::size_t rank = 0; rank < m_layout.indices.size(); ++rank) {
            const PerDimension& at = m_layout.indices[rank];
            place(rank, Dimension::Data,
                  replicas[{at[Dimension::Tensor], at[Dimension::Context], at[Dimension::Pipeline]}]++);
        }
    }

    const Profile& m_profile;
    const Cluster& m_cluster;
    JobLayout m_layout;
};

JobLayout findLayout(const Profile& profile) {
    return LayoutSearch(profile).run();
}

} // namespace

const JobLayout& layoutOf(const Profile& profile) {
    return derived<findLayout>(profile);
}

} // namespace npulens
