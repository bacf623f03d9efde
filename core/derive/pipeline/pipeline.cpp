#include "core/derive/pipeline/pipeline.h"

#include "core/base/parallel.h"
#include "core/derive/cluster/resolve.h"
#include "core/derive/derived.h"
#include "core/derive/parallel/job_layout.h"
#include "core/derive/parallel/overlap.h"
#include "core/derive/parallel/traffic.h"

#include <algorithm>

namespace npulens {
namespace {

Ns& workOfPart(PassWork& work, ModelPart part) {
    return part == ModelPart::Layer       ? work.layers
           : part == ModelPart::Head      ? work.head
           : part == ModelPart::Embedding ? work.embedding
                                          : work.other;
}

/// `durations` is empty for those that were measured.
std::vector<PassWork> weighPasses(const Profile& profile, std::uint32_t index, const PipelineRank& rank,
                                  const std::vector<Ns>& durations) {
    const RankStructure& structure = structureOf(profile, rank.lender);
    const std::vector<Exchange>& lent = meetingsOf(profile).ofRank[rank.lender];
    const std::vector<Node>& nodes = graphOf(profile).ranks[index].nodes;
    std::vector<PassWork> work(structure.passes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const Node& node = nodes[at];
        const bool isTransfer = node.kind == NodeKind::Transfer &&
                                std::ranges::binary_search(rank.inPasses, static_cast<std::uint32_t>(node.source));
        if (node.kind != NodeKind::Kernel && !isTransfer)
            continue;
        if (const KernelPlace& place = structure.places[isTransfer ? lent[node.source].row : node.source];
            place.pass != noId)
            workOfPart(work[place.pass], place.part) += durations.empty() ? node.duration : durations[at];
    }
    return work;
}

/// Reads a rank from the replay's graph, in which one without a kernel table has the kernels of its twin.
class PipelineRankReader {
public:
    PipelineRankReader(const Profile& profile, std::uint32_t index)
        : m_profile(profile), m_index(index), m_graph(graphOf(profile).ranks[index]),
          m_structure(structureOf(profile, m_graph.lender)), m_found{m_graph.lender} {}

    PipelineRank read() && {
        placePasses();
        sortExchanges();
        const std::vector<PassWork> work = weighPasses(m_profile, m_index, m_found, {});
        for (std::size_t pass = 0; pass < work.size(); ++pass)
            m_found.passes[pass].work = work[pass];
        return std::move(m_found);
    }

private:
    void placePasses() {
        m_found.passes.reserve(m_structure.passes.size());
        for (const ModelPass& pass : m_structure.passes) {
            m_found.passes.push_back({pass});
            std::int64_t& count = m_found.microbatches[pass.step];
            count = std::max<std::int64_t>(count, pass.microbatch + 1);
        }
        for (const Node& node : m_graph.nodes) {
            if (node.kind != NodeKind::Kernel)
                continue;
            const TimeRange time = TimeRange{node.end - node.duration, node.end}.shifted(-m_graph.shift);
            m_computing.add(time.start, time.end);
            if (const KernelPlace& place = m_structure.places[node.source]; place.pass != noId && place.isInLine) {
                TimeRange& span = m_found.passes[place.pass].time;
                span = span == TimeRange() ? time : span.united(time);
            }
        }
    }

    bool isWorkOfPass(const Exchange& exchange, std::int32_t row) const {
        return row != noId && m_structure.places[row].pass != noId && !exchange.isUnsplit &&
               m_computing.within(exchange.end - exchange.transfer(), exchange.end) * 2 < exchange.transfer();
    }

    void sortExchanges() {
        const Rank& rank = m_profile.ranks[m_index];
        const Traffic& traffic = trafficOf(m_profile);
        const std::vector<Exchange>& exchanges = meetingsOf(m_profile).ofRank[m_index];
        const std::vector<Exchange>& lent = meetingsOf(m_profile).ofRank[m_graph.lender];
        std::vector<StageWait> waits;
        for (std::uint32_t index = 0; index < exchanges.size(); ++index) {
            const Exchange& exchange = exchanges[index];
            const ExchangeLabel label = traffic.ofRank[m_index][index];
            const std::optional<Dimension> dimension = traffic.roles[label.role].dimension;
            // Ring attention sends too, within a stage.
            const bool mayCross = dimension.value_or(Dimension::Pipeline) == Dimension::Pipeline;
            if (mayCross && label.kind == OperatorKind::SendReceive)
                m_found.handovers.push_back(index);
            else if (dimension != Dimension::Data && isWorkOfPass(exchange, lent[index].row))
                m_found.inPasses.push_back(index);
            if (mayCross)
                waits.push_back({exchange.step, pipelineWaitOf(exchange, rank.info.isGpu)});
        }
        m_found.knowsBubble = !exchanges.empty() && (!m_graph.lacksKernels || !computingOf(rank).empty());
        addBubble(std::move(waits));
    }

    void addBubble(std::vector<StageWait> waits) {
        std::ranges::stable_sort(waits, {}, [](const StageWait& wait) { return wait.time.start; });
        Ns counted = std::numeric_limits<Ns>::min();
        for (const StageWait& wait : waits) {
            const TimeRange rest{std::max(counted, wait.time.start), wait.time.end};
            if (rest.length() <= 0)
                continue;
            for (const TimeRange idle : m_computing.stretches(rest, false))
                m_found.bubble.push_back({wait.step, idle});
            counted = rest.end;
        }
    }

    const Profile& m_profile;
    std::uint32_t m_index;
    const RankGraph& m_graph;
    const RankStructure& m_structure;
    Coverage m_computing;
    PipelineRank m_found;
};

/// Half the handovers of a stage go to each neighbour. A capture's edges cut far fewer off.
bool lacksNeighbour(const Meetings& meetings, const Pipeline& pipeline, std::uint32_t rank) {
    const std::vector<std::uint32_t>& handovers = pipeline.ranks[rank].handovers;
    const auto isAlone = [&](std::uint32_t at) {
        return meetings.all[meetings.ofRank[rank][at].meeting].memberCount < 2;
    };
    return std::ranges::count_if(handovers, isAlone) * 3 > std::ssize(handovers);
}

Pipeline findPipeline(const Profile& profile) {
    Pipeline pipeline;
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    for (std::uint32_t rank = 0; rank < places.size(); ++rank)
        if (places[rank].stage != noId)
            pipeline.stages[places[rank].stage].push_back(rank);
    if (pipeline.stages.empty())
        return {};
    pipeline.stageCount = std::max(pipeline.stages.rbegin()->first + 1, layoutOf(profile).sizes[Dimension::Pipeline]);
    if (pipeline.stageCount < 2)
        return {};

    // Workers must not wait for each other to derive these.
    graphOf(profile);
    trafficOf(profile);
    structureOf(profile, 0);
    pipeline.ranks.resize(profile.ranks.size());
    parallelFor(pipeline.ranks.size(), [&](std::size_t rank, std::size_t) {
        pipeline.ranks[rank] = PipelineRankReader(profile, static_cast<std::uint32_t>(rank)).read();
    });
    const auto isAtEdge = [&](std::uint32_t rank) { return lacksNeighbour(meetingsOf(profile), pipeline, rank); };
    pipeline.mayLackStages =
        clusterOf(profile).stagesAreInferred && std::ranges::any_of(pipeline.stages, [&isAtEdge](const auto& stage) {
            return std::ranges::all_of(stage.second, isAtEdge);
        });
    return pipeline;
}

} // namespace

const Pipeline& pipelineOf(const Profile& profile) {
    return derived<findPipeline>(profile);
}

std::vector<PassWork> editedPassWork(const Profile& profile, std::uint32_t rank, const EditedRank& edited) {
    return weighPasses(profile, rank, pipelineOf(profile).ranks[rank], edited.durations);
}

TimeRange pipelineWaitOf(const Exchange& exchange, bool isGpu) {
    if (!exchange.isPointToPoint)
        return TimeRange{exchange.forPeers - exchange.forOtherStages, exchange.forPeers}.shifted(exchange.start);
    // Without the peer, a send or a receive is nearly all waiting. NCCL makes its all-to-alls of them, though.
    return {exchange.start, exchange.isUnsplit && !isGpu ? exchange.end : exchange.start + exchange.waiting()};
}

} // namespace npulens
