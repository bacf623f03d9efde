#include "core/derive/parallel/step_tokens.h"

#include "core/derive/cluster/resolve.h"
#include "core/derive/parallel/job_layout.h"
#include "core/derive/serving/serving_passes.h"
#include "core/derive/steps/step_means.h"
#include "core/derive/structure/kernel_traits.h"
#include "core/derive/structure/structure.h"
#include "core/derive/work/tensors.h"

#include <cmath>
#include <numeric>

namespace npulens {
namespace {

/// Of those that occur equally often, the largest.
std::optional<std::int64_t> mostVoted(const std::map<std::int64_t, int>& votes) {
    const auto usual = std::max_element(votes.rbegin(), votes.rend(),
                                        [](const auto& one, const auto& other) { return one.second < other.second; });
    return usual != votes.rend() ? std::optional(usual->first) : std::nullopt;
}

/// Reads the sizes of a layer from its products with weights, whose left side has a row for each token.
class LayerSizeReader {
public:
    LayerSizeReader(const Profile& profile, std::uint32_t rank)
        : m_strings(*profile.strings), m_kernels(profile.ranks[rank].kernels), m_classes(classesOf(profile, rank)) {}

    /// The usual number of rows, since a product may also serve a condition or a few chosen tokens.
    std::optional<std::int64_t> tokensOf(const LayerRun& run) {
        std::map<std::int64_t, int> votes;
        for (std::uint32_t row = run.firstRow; row <= run.lastRow; ++row)
            if (const std::int64_t rows = productAt(row).rows; rows > 0)
                ++votes[rows];
        return mostVoted(votes);
    }

    /// Most weights lead from it or back to it, and tensor parallelism splits only their other side.
    std::optional<std::int64_t> hiddenSizeOf(const LayerRun& run) {
        std::map<std::int64_t, int> votes;
        for (std::uint32_t row = run.firstRow; row <= run.lastRow; ++row)
            for (const std::int64_t size : productAt(row).weight)
                if (size > 0)
                    ++votes[size];
        return mostVoted(votes);
    }

private:
    /// Each is 0 if it is not known.
    struct Product {
        std::int64_t rows = 0;
        std::array<std::int64_t, 2> weight{};
    };

    Product productAt(std::uint32_t row) {
        if (m_classes[row] != KernelClass::Matmul)
            return {};
        const StringId type = m_kernels.typeOrName(row);
        const auto [known, isNew] =
            m_products.try_emplace({type, m_kernels.inputShapes[row], m_kernels.inputFormats[row]}, Product());
        if (isNew && (traitsOfName(m_strings.text(type), KernelClass::Matmul) & (trait::batched | trait::experts)) == 0)
            known->second = readProduct(row);
        return known->second;
    }

    Product readProduct(std::uint32_t row) const {
        const std::optional<Tensors> inputs =
            Tensors::parse(m_strings.text(m_kernels.inputShapes[row]), {}, m_strings.text(m_kernels.inputFormats[row]));
        if (!inputs)
            return {};
        // aten::addmm lists its bias first.
        const int slot = (*inputs)[0].rank() == 1 ? 1 : 0;
        const Tensor& left = (*inputs)[slot];
        const Tensor& right = (*inputs)[slot + 1];
        // A right side of more axes is no weight, as in attention that is not fused.
        if (left.rank() < 2 || left.isPadded() || right.rank() > 2)
            return {};
        const auto plausible = [](double size) -> std::int64_t {
            return size >= 1 && size < 1e12 ? std::llround(size) : 0;
        };
        Product product{plausible(left.elements() / left[-1])};
        if (right.rank() == 2 && !right.isPadded())
            product.weight = {plausible(right[-2]), plausible(right[-1])};
        return product;
    }

    const StringPool& m_strings;
    const KernelTable& m_kernels;
    const std::vector<KernelClass>& m_classes;
    std::map<std::array<StringId, 3>, Product> m_products;
};

std::set<std::int16_t> layersWithAttention(const RankStructure& structure) {
    std::set<std::int16_t> layers;
    for (const BlockKind& kind : structure.kinds)
        if (kind.hasAttention)
            layers.insert(kind.layers.begin(), kind.layers.end());
    return layers;
}

struct PassTokens {
    std::int64_t step = noId;
    std::optional<std::int64_t> tokens;
};

/// A pass goes by its last layer with attention, since an encoder before the language model has tokens of its own.
std::vector<PassTokens> tokensOfMicrobatches(const Profile& profile, std::uint32_t rank) {
    const RankStructure& structure = structureOf(profile, rank);
    const std::set<std::int16_t> attending = layersWithAttention(structure);
    std::vector<const LayerRun*> lastRuns(structure.passes.size());
    for (const LayerRun& run : structure.runs)
        if (run.phase == Phase::Forward && run.pass != noId && attending.contains(run.layer))
            lastRuns[static_cast<std::size_t>(run.pass)] = &run;

    LayerSizeReader reader(profile, rank);
    std::vector<PassTokens> passes;
    for (std::size_t index = 0; index < structure.passes.size(); ++index)
        if (const ModelPass& pass = structure.passes[index];
            pass.phase == Phase::Forward && pass.chunk == structure.chunks - 1)
            passes.push_back(
                {pass.step, lastRuns[index] != nullptr ? reader.tokensOf(*lastRuns[index]) : std::nullopt});
    return passes;
}

bool communicatesAtAll(const Rank& rank) {
    return rank.calls != nullptr || rank.kernels.role.contains(KernelRole::Communication);
}

/// The product of the layout's sizes; empty if one is not known.
std::optional<std::int64_t> ranksOfLayout(const JobLayout& layout) {
    std::int64_t ranks = 1;
    for (const Dimension dimension : {Dimension::Tensor, Dimension::Context, Dimension::Data, Dimension::Pipeline}) {
        if (layout.sizes[dimension] < 1 || ranks > largestJob)
            return std::nullopt;
        ranks *= layout.sizes[dimension];
    }
    return ranks;
}

} // namespace

std::optional<RankTokens> rankTokensOf(const Profile& profile, std::uint32_t rank,
                                       const std::set<std::int64_t>& steps) {
    // The same steps as in the mean time, so that the two can be divided.
    std::set<std::int64_t> counted;
    for (const StepTime& time : stepsForMeans(profile.ranks[rank], steps))
        counted.insert(time.step);
    if (profile.whole || counted.empty() || counted.contains(noId) || profile.ranks[rank].devices().size() > 1)
        return std::nullopt;

    std::vector<PassTokens> passes;
    for (const ServingPass& pass : servingPassesOf(profile, rank))
        passes.push_back({pass.step, pass.batch.tokens});
    RankTokens mean{.serves = !passes.empty()};
    if (!mean.serves)
        passes = tokensOfMicrobatches(profile, rank);
    for (const PassTokens& pass : passes) {
        if (!counted.contains(pass.step))
            continue;
        if (!pass.tokens)
            return std::nullopt;
        mean.tokens += static_cast<double>(*pass.tokens);
        ++mean.passes;
    }
    mean.tokens /= static_cast<double>(counted.size());
    mean.passes /= static_cast<double>(counted.size());
    return mean.tokens > 0 ? std::optional(mean) : std::nullopt;
}

std::optional<std::int64_t> devicesOfJob(const Profile& profile) {
    const JobLayout& layout = layoutOf(profile);
    if (layout.origin == JobLayout::Origin::User)
        return ranksOfLayout(layout);
    for (const Rank& rank : profile.ranks)
        if (rank.info.worldSize && *rank.info.worldSize > 0)
            return rank.info.worldSize;
    std::int64_t devices = 0;
    for (const Rank& rank : profile.ranks) {
        devices = std::max(devices, rank.id + 1);
        for (const ListedGroup& group : rank.info.layout.groups)
            for (const std::int32_t member : group.members)
                devices = std::max<std::int64_t>(devices, member + 1);
    }
    const std::set<std::int64_t>& missing = clusterOf(profile).missingRanks;
    if (!missing.empty())
        devices = std::max(devices, *missing.rbegin() + 1);
    const bool declaresGroups =
        std::ranges::any_of(profile.ranks, [](const Rank& rank) { return !rank.info.layout.groups.empty(); });
    if (layout.origin == JobLayout::Origin::Metadata || declaresGroups)
        return std::max(devices, ranksOfLayout(layout).value_or(0));
    if (profile.ranks.size() == 1 && !communicatesAtAll(profile.ranks.front()))
        return std::max<std::int64_t>(1, std::ssize(profile.ranks.front().devices()));
    // Only its links show that a job has no ranks but those that were captured.
    const bool showsAllPeers = std::ranges::all_of(
        profile.ranks, [](const Rank& rank) { return rank.links != nullptr || !communicatesAtAll(rank); });
    return showsAllPeers && devices > 1 && devices == std::ssize(profile.ranks) ? std::optional(devices) : std::nullopt;
}

ModelSize modelSizeOf(const Profile& profile) {
    if (profile.whole)
        return modelSizeOf(profile.wholeJob());
    const JobLayout& layout = layoutOf(profile);
    std::map<std::int64_t, std::uint32_t> rankOfStage;
    for (std::uint32_t rank = 0; rank < profile.ranks.size(); ++rank)
        if (profile.ranks[rank].kernels.size() > 0)
            rankOfStage.try_emplace(layout.indices[rank][Dimension::Pipeline], rank);
    if (rankOfStage.empty())
        return {};

    const std::uint32_t last = rankOfStage.rbegin()->second;
    const RankStructure& structure = structureOf(profile, last);
    const std::set<std::int16_t> attending = layersWithAttention(structure);
    const auto run = std::find_if(structure.runs.rbegin(), structure.runs.rend(), [&attending](const LayerRun& each) {
        return each.phase != Phase::Backward && attending.contains(each.layer);
    });
    ModelSize size;
    if (run != structure.runs.rend())
        size.hiddenSize = LayerSizeReader(profile, last).hiddenSizeOf(*run);
    const std::int64_t stages = devicesOfJob(profile) == 1 ? 1 : layout.sizes[Dimension::Pipeline];
    if (!size.hiddenSize || stages != std::ssize(rankOfStage))
        return size;
    std::int64_t layers = 0;
    for (const auto& [stage, rank] : rankOfStage) {
        if (structureOf(profile, rank).layers == 0)
            return size;
        layers += structureOf(profile, rank).layers;
    }
    size.layers = layers;
    return size;
}

std::optional<StepTokens> stepTokensOf(const Dataset& data, const std::set<std::int64_t>& steps,
                                       const std::set<std::int64_t>& ranks) {
    const Profile& profile = data.profile();
    const JobLayout& layout = layoutOf(profile);
    const std::optional<std::int64_t> devices = devicesOfJob(profile);
    if (!devices || (*devices > 1 && ranksOfLayout(layout) != devices))
        return std::nullopt;

    // The shards and the stages of a replica all see the same tokens, so its last stage speaks for it.
    std::vector<std::uint32_t> order(profile.ranks.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&layout](std::uint32_t rank) { return layout.indices[rank][Dimension::Pipeline]; });
    std::map<std::pair<std::int64_t, std::int64_t>, RankTokens> ofReplica;
    for (const std::uint32_t rank : order) {
        const std::pair replica(layout.indices[rank][Dimension::Data], layout.indices[rank][Dimension::Context]);
        if (ofReplica.contains(replica) || (!ranks.empty() && !ranks.contains(profile.ranks[rank].id)))
            continue;
        if (const auto own = rankTokensOf(profile, rank, steps))
            ofReplica.emplace(replica, *own);
    }
    if (ofReplica.empty())
        return std::nullopt;
    double sum = 0;
    for (const auto& [replica, own] : ofReplica)
        sum += own.tokens;
    const std::int64_t replicas = *devices == 1 ? 1 : layout.sizes[Dimension::Data] * layout.sizes[Dimension::Context];
    return StepTokens{std::llround(sum * static_cast<double>(replicas) / static_cast<double>(ofReplica.size())),
                      *devices, ofReplica.begin()->second.serves, std::ssize(ofReplica) < replicas};
}

} // namespace npulens
