#include "core/derive/cluster/stages.h"

#include "core/model/operator_names.h"

#include <algorithm>

namespace npulens {
namespace {

bool isPipelineRole(const QString& role) {
    return role.startsWith("pp", Qt::CaseInsensitive);
}

/// Joins sets of ranks that share one.
class Components {
public:
    void unite(const std::vector<std::int64_t>& ranks) {
        for (const std::int64_t rank : ranks) {
            const std::int64_t one = rootOf(ranks.front());
            const std::int64_t other = rootOf(rank);
            m_parents[std::max(one, other)] = std::min(one, other);
        }
    }

    /// The lowest rank of its set.
    std::int64_t rootOf(std::int64_t rank) {
        for (std::int64_t parent = 0; (parent = m_parents.try_emplace(rank, rank).first->second) != rank;)
            rank = m_parents[rank] = m_parents[parent];
        return rank;
    }

    RankSets sets() {
        std::map<std::int64_t, std::set<std::int64_t>> byRoot;
        for (const auto& [rank, parent] : m_parents)
            byRoot[rootOf(rank)].insert(rank);
        RankSets result;
        for (auto& [root, ranks] : byRoot)
            result.push_back(std::move(ranks));
        return result;
    }

private:
    std::map<std::int64_t, std::int64_t> m_parents;
};

/// Point-to-point groups make pipelines, and collectives with at most one rank in each pipeline run along a stage.
std::optional<Components> stagesAcross(const Cluster& cluster, bool onlyPipelineRoles) {
    Components pipelines;
    bool hasPipelines = false;
    for (const CommunicationGroup& group : cluster.groups) {
        if (group.pointToPoint && (onlyPipelineRoles ? isPipelineRole(group.role)
                                                     : group.role.isEmpty() || group.role == "default_group" ||
                                                           group.role == "hccl_world_group")) {
            pipelines.unite(group.members);
            hasPipelines = true;
        }
    }
    if (!hasPipelines)
        return std::nullopt;
    Components stages;
    for (const CommunicationGroup& group : cluster.groups) {
        std::set<std::int64_t> seen;
        if (!group.pointToPoint && std::ranges::all_of(group.members, [&](std::int64_t rank) {
                return seen.insert(pipelines.rootOf(rank)).second;
            }))
            stages.unite(group.members);
    }
    return stages;
}

std::map<std::int64_t, std::int64_t> declaredStages(const Profile& profile) {
    std::map<std::int64_t, std::int64_t> stageOfRank;
    const auto add = [&stageOfRank](const ParallelLayout& layout) {
        for (const ListedGroup& group : layout.groups)
            for (qsizetype position = 0; isPipelineRole(group.role) && position < group.members.size(); ++position)
                stageOfRank.try_emplace(group.members[position], position);
    };
    for (const Rank& rank : profile.ranks)
        add(rank.info.layout);
    if (profile.summary) {
        add(profile.summary->layout);
        std::int64_t stage = 0;
        for (const QList<std::int32_t>& ranks : profile.summary->stages) {
            for (const std::int32_t rank : ranks)
                stageOfRank.try_emplace(rank, stage);
            ++stage;
        }
    }
    return stageOfRank;
}

/// How many communication operators of each type a rank runs. Ranks of one stage agree on it. Without groups, the two
/// ends of a pipeline communicate alike, so their matrix products are counted too.
std::map<std::string_view, std::int64_t> workOf(const Rank& rank, const StringPool& strings) {
    std::map<std::string_view, std::int64_t> counts;
    if (rank.calls)
        for (const Call& call : rank.calls->calls)
            ++counts[typeOfOperator(strings.view(call.key.name))];
    std::map<StringId, std::int64_t> computing;
    for (qsizetype row = 0; !rank.calls && row < rank.kernels.size(); ++row) {
        if (rank.kernels.role[row] == KernelRole::Communication)
            ++counts[typeOfOperator(strings.view(rank.kernels.name[row]))];
        else
            ++computing[rank.kernels.name[row]];
    }
    for (const auto& [name, count] : computing)
        if (strings.text(name).contains("matmul", Qt::CaseInsensitive))
            counts["matmul"] += count;
    return counts;
}

/// At Level0 there are no groups, but the kernels still show a pipeline. On GPUs they do not, since NCCL
/// runs an all-to-all with the same SendRecv kernel.
bool kernelsSendAndReceive(const Rank& rank, const StringPool& strings) {
    return !rank.calls && !rank.info.isGpu &&
           std::ranges::any_of(workOf(rank, strings), [](const auto& entry) { return isPointToPoint(entry.first); });
}

void inferStages(const Profile& profile, Cluster& cluster) {
    std::optional<Components> along = stagesAcross(cluster, false);
    if (!along && std::ranges::none_of(profile.ranks,
                                       [&](const Rank& rank) { return kernelsSendAndReceive(rank, *profile.strings); }))
        return;
    std::map<std::pair<std::int64_t, std::map<std::string_view, std::int64_t>>, std::int64_t> stages;
    // Where everyone sends through one group, it shows no pipelines, and the work alone must tell.
    const bool groupsTell =
        along && std::ranges::any_of(along->sets(), [](const auto& ranks) { return ranks.size() > 1; });
    // A rank that shows no work goes with the others of its groups, or stays alone.
    std::map<std::int64_t, std::map<std::string_view, std::int64_t>> workOfRoot;
    for (const Rank& rank : profile.ranks)
        if (groupsTell && workOfRoot[along->rootOf(rank.id)].empty())
            workOfRoot[along->rootOf(rank.id)] = workOf(rank, *profile.strings);
    for (std::size_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.ranks[index];
        auto work = workOf(rank, *profile.strings);
        const std::int64_t root = groupsTell ? along->rootOf(rank.id) : work.empty() ? rank.id : noId;
        cluster.places[index].stage =
            stages.try_emplace({root, work.empty() ? workOfRoot[root] : std::move(work)}, std::ssize(stages))
                .first->second;
    }
    cluster.stagesAreInferred = true;
}

} // namespace

std::vector<std::pair<QString, QString>> parallelArguments(const Profile& profile) {
    for (const Rank& rank : profile.ranks)
        if (!rank.info.layout.arguments.empty())
            return rank.info.layout.arguments;
    return profile.summary ? profile.summary->layout.arguments : ParallelLayout().arguments;
}

std::optional<RankGrid> declaredGrid(const Profile& profile) {
    const auto arguments = parallelArguments(profile);
    const auto size = [&](const char* key, int whenAbsent = 1) -> std::int64_t {
        const auto found = std::ranges::find(arguments, key, &std::pair<QString, QString>::first);
        return found == arguments.end() ? whenAbsent : found->second.toInt();
    };
    ParallelSizes sizes{{"tp", size("tensor_model_parallel_size")},
                        {"cp", size("context_parallel_size")},
                        {"dp", size("data_parallel_size")},
                        {"pp", size("pipeline_model_parallel_size")},
                        {"ep", size("expert_model_parallel_size")}};
    if (profile.ranks.empty() ||
        std::ranges::any_of(sizes, [](const auto& entry) { return entry.second < 1 || entry.second > largestJob; }))
        return std::nullopt;
    const RankGrid usual(sizes);
    if (usual.ranks() != size("world_size", -1) || !usual.fitsExperts() || profile.ranks.back().id >= usual.ranks())
        return std::nullopt;

    // Megatron can also count through the stages before the replicas, which only its groups show.
    std::swap(sizes[2], sizes[3]);
    const RankGrid swapped(sizes);
    const auto agrees = [stages = declaredStages(profile)](const RankGrid& grid) {
        return std::ranges::all_of(stages, [&grid](const auto& stage) {
            return grid.indexOf(stage.first, Dimension::Pipeline) == stage.second;
        });
    };
    return !agrees(usual) && agrees(swapped) ? swapped : usual;
}

std::optional<RankGrid> gridOf(const Profile& profile) {
    return profile.givenLayout.empty() ? declaredGrid(profile) : RankGrid(profile.givenLayout);
}

RankSets stagesOfPipelineGroups(const Cluster& cluster) {
    std::optional<Components> stages = stagesAcross(cluster, true);
    return stages ? stages->sets() : RankSets();
}

void placeRanks(const Profile& profile, Cluster& cluster) {
    if (profile.ranks.empty())
        return;
    const std::optional<RankGrid> grid = gridOf(profile);
    const auto declared = declaredStages(profile);
    for (const Rank& rank : profile.ranks) {
        RankPlace& place = cluster.places.emplace_back();
        if (grid)
            place.indices =
                ParallelIndices{grid->indexOf(rank.id, Dimension::Data), grid->indexOf(rank.id, Dimension::Pipeline),
                                grid->indexOf(rank.id, Dimension::Tensor)};
        else if (profile.summary && profile.summary->indices.contains(rank.id))
            place.indices = profile.summary->indices.at(rank.id);
        const auto stage = declared.find(rank.id);
        place.stage = stage != declared.end() ? stage->second : place.indices ? place.indices->pipeline : noId;
    }
    if (profile.ranks.size() > 1 &&
        std::ranges::all_of(cluster.places, [](const RankPlace& place) { return place.stage == noId; }))
        inferStages(profile, cluster);
}

} // namespace npulens
