#include "core/derive/pipeline/stage_loads.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/derive/parallel/step_choice.h"
#include "core/derive/steps/step_means.h"

#include <algorithm>

namespace npulens {
namespace {

/// As if the rank were a stage by itself.
StageLoad weighPipelineRank(const Profile& profile, std::uint32_t index, const Steps& steps, const EditedRank* edited) {
    const PipelineRank& rank = pipelineOf(profile).ranks[index];
    const StepChoice choice(profile, index, steps);
    StageLoad load{.typical = index, .layers = structureOf(profile, rank.lender).layers};
    if (const std::vector<StepTime> times = stepsForMeans(profile.ranks[index], steps); !times.empty())
        load.compute = meanStepOf(times).compute;

    Ns bubble = 0;
    for (const StageWait& wait : rank.bubble)
        bubble += choice.has(wait.step, wait.time) ? choice.cut(wait.time).length() : 0;
    if (rank.knowsBubble)
        load.bubble = choice.perStep(bubble);

    const std::vector<PassWork> changed =
        edited != nullptr ? editedPassWork(profile, index, *edited) : std::vector<PassWork>();
    std::vector<std::int64_t> microbatches;
    for (std::size_t at = 0; at < rank.passes.size(); ++at) {
        const StagePass& pass = rank.passes[at];
        if (!choice.has(pass.step, pass.time))
            continue;
        const PassWork& work = edited != nullptr ? changed[at] : pass.work;
        for (const auto part : passWorkParts)
            load.work.*part += work.*part;
        load.backward += pass.phase == Phase::Backward ? work.total() : 0;
        load.span += pass.time.length();
        if (microbatches.empty() || pass.step != rank.passes[at - 1].step)
            microbatches.push_back(rank.microbatches.at(pass.step));
    }
    for (const auto part : passWorkParts)
        load.work.*part = choice.perStep(load.work.*part);
    load.backward = choice.perStep(load.backward);
    load.span = choice.perStep(load.span);
    load.microbatches = microbatches.empty() ? 0 : lowerMedian(microbatches);
    return load;
}

std::optional<Ns> meanOfKnown(const std::vector<StageLoad>& ranks, std::optional<Ns> StageLoad::*figure) {
    Ns sum = 0;
    std::int64_t count = 0;
    for (const StageLoad& rank : ranks) {
        sum += (rank.*figure).value_or(0);
        count += static_cast<int>((rank.*figure).has_value());
    }
    return count > 0 ? std::optional((sum + count / 2) / count) : std::nullopt;
}

StageLoad joinStageRanks(const Profile& profile, std::vector<StageLoad> ranks, bool hasPasses) {
    const std::optional<Ns> compute = meanOfKnown(ranks, &StageLoad::compute);
    const std::optional<Ns> bubble = meanOfKnown(ranks, &StageLoad::bubble);
    const StageLoad slowest = std::ranges::max(ranks, {}, &StageLoad::compute);
    std::vector<Ns> computes;
    for (const StageLoad& rank : ranks)
        if (const Ns time = rank.compute.value_or(0); time > 0)
            computes.push_back(time);
    for (StageLoad& rank : ranks)
        if (!hasPasses)
            rank.work = {.other = rank.compute.value_or(0)};

    // Borrowed kernels are squeezed to fit between a rank's calls, so only its own are a measure.
    const auto knowledge = [&](const StageLoad& rank) {
        const bool isOwn = rank.microbatches > 0 && pipelineOf(profile).ranks[rank.typical].lender == rank.typical;
        return std::pair(rank.work.total() > 0, isOwn);
    };
    const auto best = knowledge(std::ranges::max(ranks, {}, knowledge));
    std::erase_if(ranks, [&](const StageLoad& rank) { return knowledge(rank) < best; });
    const auto median = ranks.begin() + (std::ssize(ranks) - 1) / 2;
    std::ranges::nth_element(ranks, median, {},
                             [](const StageLoad& rank) { return std::pair(rank.work.total(), rank.typical); });
    median->compute = compute;
    median->bubble = bubble;
    median->slowest = profile.ranks[slowest.typical].id;
    if (!computes.empty())
        median->slowestRatio =
            static_cast<double>(slowest.compute.value_or(0)) / static_cast<double>(lowerMedian(computes));
    return *median;
}

/// GPipe, 1F1B and its interleaved form all fill and drain for one chunk's passes on each of the other stages.
void splitBubbles(StageLoads& loads) {
    Ns spans = 0;
    for (const StageLoad& stage : loads.stages)
        spans += stage.span;
    const Ns fill = spans / std::ssize(loads.stages) * (loads.stageCount - 1) / (loads.microbatches * loads.chunks);
    for (StageLoad& stage : loads.stages)
        if (stage.bubble)
            stage.forced = std::min(*stage.bubble, fill);
}

} // namespace

const StageLoad& StageLoads::heaviest() const {
    return *std::ranges::max_element(stages, {}, [](const StageLoad& stage) { return stage.work.total(); });
}

Ns StageLoads::meanWork() const {
    Ns sum = 0;
    for (const StageLoad& stage : stages)
        sum += stage.work.total();
    return sum / std::max<std::int64_t>(1, std::ssize(stages));
}

double StageLoads::imbalance() const {
    const auto most = static_cast<double>(heaviest().work.total());
    const auto others = static_cast<double>(stages.size() - 1);
    const double rest = static_cast<double>(meanWork()) * (others + 1) - most;
    return others > 0 && rest > 0 ? most * others / rest : 1;
}

double StageLoads::scheduleShare(std::int64_t withMicrobatches) const {
    return static_cast<double>(stageCount - 1) / static_cast<double>(withMicrobatches * chunks + stageCount - 1);
}

StageLoads weighStages(const Profile& profile, const Steps& steps, const Edit& edit) {
    const Pipeline& pipeline = pipelineOf(profile);
    if (pipeline.stages.empty())
        return {};
    const EditedGraph edited = edit.empty() ? EditedGraph() : applyEdit(profile, edit, LikelyAssumption);
    StageLoads loads{.stageCount = pipeline.stageCount,
                     .isPerStep = StepChoice(profile, pipeline.stages.begin()->second.front(), steps).isPerStep(),
                     .mayLackStages = pipeline.mayLackStages};
    std::vector<StageLoad> ranks(pipeline.ranks.size());
    parallelFor(ranks.size(), [&](std::size_t rank, std::size_t) {
        ranks[rank] = weighPipelineRank(profile, static_cast<std::uint32_t>(rank), steps,
                                        edit.empty() ? nullptr : &edited.ranks[rank]);
    });

    loads.hasPasses = std::ranges::all_of(pipeline.stages, [&ranks](const auto& stage) {
        return std::ranges::any_of(stage.second, [&ranks](std::uint32_t rank) { return ranks[rank].work.total() > 0; });
    });
    for (const auto& [number, members] : pipeline.stages) {
        std::vector<StageLoad> own(members.size());
        std::ranges::transform(members, own.begin(), [&ranks](std::uint32_t rank) { return ranks[rank]; });
        StageLoad& stage = loads.stages.emplace_back(joinStageRanks(profile, std::move(own), loads.hasPasses));
        stage.stage = number;
        for (const std::uint32_t rank : members)
            stage.ranks.insert(stage.ranks.end(), profile.ranks[rank].id);
        loads.microbatches = std::max(loads.microbatches, stage.microbatches);
        loads.chunks =
            std::max<std::int64_t>(loads.chunks, structureOf(profile, pipeline.ranks[stage.typical].lender).chunks);
        loads.trains = loads.trains || stage.backward > 0;
    }
    // A range holds only a part of the schedule, a server has none, and the formula needs the number of stages.
    if (loads.hasPasses && loads.trains && !profile.whole && !loads.mayLackStages)
        splitBubbles(loads);
    return loads;
}

} // namespace npulens
