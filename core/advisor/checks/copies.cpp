#include "core/advisor/checks/rank_view.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/base/format.h"
#include "core/derive/steps/copy_waits.h"

namespace npulens {
namespace {

/// Names the remedy that suits a copy, so that pinned memory is not advised where it is in use.
const char* remedyOfCopy(const CopyFacts& copy) {
    if (copy.direction == CopyDirection::WithinDevice || copy.direction == CopyDirection::BetweenDevices)
        return "on-device";
    if (copy.direction == CopyDirection::DeviceToHost)
        return "to-host";
    return copy.memory == HostMemory::Pageable ? "pageable" : nullptr;
}

} // namespace

RankOutcome checkCopyWaits(const RankView& rank, const Limits& limits) {
    if (!rank.rank.activity || !rank.hasTimedKernels())
        return lacking("copies");
    const Ns lost = rank.meanStep.copies() * std::ssize(rank.stepTimes);
    if (lost == 0 || shareOf(lost, rank.period) < limits["step_share"])
        return {};
    struct Copies {
        Clue clue;
        CopyFacts facts;
        std::int64_t bytes = 0;
    };
    std::vector<Copies> groups;
    std::map<std::tuple<StringId, CopyDirection, StackId>, std::size_t> places;
    std::optional<std::uint32_t> last;
    for (const CopyWait& wait : rank.rank.copyWaits) {
        if (!rank.scope.hasStep(wait.step))
            continue;
        const StreamTask& task = rank.rank.activity->streamTasks[wait.task];
        const auto [place, isNew] = places.try_emplace({task.name, task.copy.direction, task.stack}, groups.size());
        if (isNew) {
            const Text what = Text::list({copyTitle(task.copy.direction), Text::literal(rank.data.text(task.name))});
            groups.push_back({{what, 0, 0, {}, task.stack}, task.copy});
        }
        Copies& group = groups[place->second];
        *group.clue.time += wait.time;
        if (std::exchange(last, wait.task) != wait.task) {
            ++group.clue.count;
            group.bytes += std::max<std::int64_t>(0, task.copy.bytes);
            group.clue.where.stretches.push_back({task.start, task.end});
        }
    }
    RankOutcome outcome{{}, lost};
    Ns longest = 0;
    for (Copies& group : groups) {
        if (group.bytes > 0)
            group.clue.detail = Text::literal(formatMemory(group.bytes));
        if (group.clue.time > longest) {
            longest = group.clue.time.value_or(0);
            outcome.remedy = remedyOfCopy(group.facts);
        }
        outcome.clues.push_back(std::move(group.clue));
    }
    // The replay's first step begins before its first kernel, as the later ones do.
    Occurrences where = placesOfClues(outcome.clues);
    for (const StreamTask& task : rank.rank.activity->streamTasks)
        if (task.kind <= StreamTaskKind::Fill && task.end <= rank.kernels.start.front())
            where.stretches.push_back({task.start, task.end});
    outcome.edit = {changeOn(rank, Change::Target::Host, std::move(where))};
    return outcome;
}

} // namespace npulens
