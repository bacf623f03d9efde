#include "core/derive/pipeline/handovers.h"

#include "core/derive/cluster/resolve.h"

#include <algorithm>

namespace npulens {
namespace {

bool onlyReceives(const Profile& profile, const Exchange& exchange) {
    const QString name = profile.strings->text(exchange.name).toLower();
    return !name.contains("send");
}

/// The pass of `rank` that goes on with the micro-batch, which is the first such one to end after this.
const StagePass* passAfter(const PipelineRank& rank, const StagePass& pass, std::int32_t chunk, Ns end) {
    const auto later =
        std::ranges::partition_point(rank.passes, [end](const StagePass& each) { return each.time.end <= end; });
    const auto found = std::find_if(later, rank.passes.end(), [&](const StagePass& each) {
        return each.phase == pass.phase && each.microbatch == pass.microbatch && each.chunk == chunk;
    });
    return found != rank.passes.end() && found->step == pass.step ? &*found : nullptr;
}

} // namespace

std::map<std::int64_t, std::uint32_t> pipelineThrough(const Profile& profile, std::uint32_t rank) {
    const Pipeline& pipeline = pipelineOf(profile);
    const Meetings& meetings = meetingsOf(profile);
    const std::vector<RankPlace>& places = clusterOf(profile).places;
    const std::vector<std::uint32_t>& peers = pipeline.stages.at(places[rank].stage);
    const auto position = static_cast<std::size_t>(std::ranges::find(peers, rank) - peers.begin());

    std::map<std::int64_t, std::uint32_t> ranks{{places[rank].stage, rank}};
    // Without groups, sends are matched by time alone, and pipelines that run in step cannot be told apart.
    for (std::vector<std::uint32_t> open{rank}; !open.empty();) {
        const std::uint32_t own = open.back();
        open.pop_back();
        for (const std::uint32_t index : pipeline.ranks[own].handovers)
            if (const Exchange& exchange = meetings.ofRank[own][index]; exchange.group != noId)
                for (const ExchangeRef other : meetings.membersOf(meetings.all[exchange.meeting]))
                    if (places[other.rank].stage != noId &&
                        ranks.try_emplace(places[other.rank].stage, other.rank).second)
                        open.push_back(other.rank);
    }
    for (const auto& [stage, members] : pipeline.stages)
        ranks.try_emplace(stage, members[std::min(position, members.size() - 1)]);
    return ranks;
}

std::optional<Handover> handoverAfter(const Profile& profile, const std::map<std::int64_t, std::uint32_t>& ranks,
                                      std::int64_t stage, const StagePass& pass) {
    const Pipeline& pipeline = pipelineOf(profile);
    const Meetings& meetings = meetingsOf(profile);
    const std::uint32_t from = ranks.at(stage);
    // An interleaved model goes round the stages once for each chunk.
    const std::int64_t count = pipeline.stageCount;
    const std::int64_t place = pass.chunk * count + stage + (pass.phase == Phase::Backward ? -1 : 1);
    if (place < 0 || place >= structureOf(profile, pipeline.ranks[from].lender).chunks * count ||
        !ranks.contains(place % count))
        return std::nullopt;
    const std::uint32_t to = ranks.at(place % count);

    const std::vector<std::uint32_t>& sends = pipeline.ranks[from].handovers;
    const Ns lastMoment = pass.time.end - pass.time.length() / 100;
    const auto send =
        std::find_if(std::ranges::lower_bound(sends, lastMoment, {},
                                              [&](std::uint32_t at) { return meetings.ofRank[from][at].start; }),
                     sends.end(), [&](std::uint32_t at) { return !onlyReceives(profile, meetings.ofRank[from][at]); });
    if (send == sends.end())
        return std::nullopt;
    for (const ExchangeRef member : meetings.membersOf(meetings.all[meetings.ofRank[from][*send].meeting]))
        if (member.rank == to)
            return Handover{{from, *send}, member};

    // One batch may serve both neighbours, and meets only one of them. The other's is the last before it goes on.
    const StagePass* next = passAfter(pipeline.ranks[to], pass, static_cast<std::int32_t>(place / count),
                                      pass.time.end + meetings.shifts[from] - meetings.shifts[to]);
    if (next == nullptr)
        return std::nullopt;
    const std::vector<std::uint32_t>& receives = pipeline.ranks[to].handovers;
    const auto receive = std::ranges::upper_bound(receives, next->time.start, {},
                                                  [&](std::uint32_t at) { return meetings.ofRank[to][at].start; });
    if (receive == receives.begin() || meetings.alignedEnd({to, receive[-1]}) < meetings.alignedStart({from, *send}))
        return std::nullopt;
    return Handover{{from, *send}, {to, receive[-1]}};
}

} // namespace npulens
