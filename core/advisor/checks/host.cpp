#include "core/advisor/checks/rank_view.h"

#include "core/advisor/checks/rank_edits.h"
#include "core/base/format.h"

#include <numeric>

namespace npulens {
namespace {

/// The long events, and the short ones of each step in which the device idles for long under them together.
RankOutcome stalledByLongOrMany(const RankView& rank, Events events, const Limits& limits) {
    const Ns threshold = limits.time("threshold_ms");
    std::map<std::int32_t, Ns> idleOfStep;
    for (const HostEvent* event : events)
        if (event->duration() < threshold)
            idleOfStep[event->step] += rank.idleWithin(event->start, event->end);
    std::erase_if(idleOfStep, [&](const auto& step) {
        return step.second < limits.time("sum_ms") &&
               shareOf(step.second * rank.stepCount(), rank.period) < limits["sum_share"];
    });
    std::erase_if(events, [&](const HostEvent* event) {
        return event->duration() < threshold && !idleOfStep.contains(event->step);
    });
    return rank.stalledBy(events);
}

RankOutcome compile(const RankView& rank, const Limits& limits) {
    if (!rank.hasRuntimeCalls())
        return lacking("runtime");
    const Events calls = rank.events(rank.rank.activity->runtimeCalls, containing(limits.list("calls")));
    const bool fires = static_cast<double>(calls.size()) >= limits["count"] ||
                       shareOf(totalOf(calls), rank.period) >= limits["step_share"];
    return fires ? rank.stalledBy(calls) : RankOutcome();
}

RankOutcome synchronizeStream(const RankView& rank, const Limits& limits) {
    if (!rank.hasRuntimeCalls())
        return lacking("runtime");
    const StringId launch = rank.find("launch");
    Events syncs;
    std::int64_t launches = 0;
    bool followsLaunch = false;
    for (const HostEvent* event : rank.events(rank.rank.activity->runtimeCalls, [](const QString& name) {
             return name == "launch" || name.startsWith("aclrtSynchronizeStream");
         })) {
        launches += static_cast<int>(event->name == launch);
        if (std::exchange(followsLaunch, event->name == launch) && event->name != launch)
            syncs.push_back(event);
    }
    if (static_cast<double>(launches) < limits["least_launches"] ||
        shareOf(std::ssize(syncs), launches) <= limits["launch_share"])
        return {};
    const std::vector<Ns> gaps = rank.idleAfter(syncs);
    return {.clues = rank.clues(syncs),
            .lost = std::accumulate(gaps.begin(), gaps.end(), Ns{0}),
            .edit = {changeOn(rank, Change::Target::Synchronisations, placesOfEvents(syncs))},
            .losesBeyondClues = true};
}

RankOutcome hostSyncStall(const RankView& rank, const Limits& limits) {
    if (!rank.hasRuntimeCalls())
        return lacking("runtime");
    const Events syncs = rank.events(rank.rank.activity->runtimeCalls, containing(limits.list("calls")));
    const std::vector<Ns> gaps = rank.idleAfter(syncs);
    // The evidence is the idle time that follows a sync. Its own length is time in which the device works.
    const Ns idle = std::accumulate(gaps.begin(), gaps.end(), Ns{0});
    if (shareOf(idle, rank.period) < limits["step_share"])
        return {};
    // Within a step, what the host does before its next launch is taken to use the value, and goes with the sync.
    Occurrences after;
    for (const HostEvent* sync : syncs)
        if (const qsizetype next = std::ranges::lower_bound(rank.kernels.start, sync->end) - rank.kernels.start.begin();
            next > 0 && next < rank.kernels.size() && rank.hasSteps &&
            rank.kernels.step[next - 1] == rank.kernels.step[next] && rank.kernels.callTime[next] > sync->end)
            after.stretches.push_back({sync->end, rank.kernels.callTime[next]});
    return {.clues = rank.clues(syncs, gaps),
            .lost = idle,
            .edit = {changeOn(rank, Change::Target::Synchronisations, placesOfEvents(syncs)),
                     changeOn(rank, Change::Target::Host, std::move(after))}};
}

RankOutcome syncBatchNorm(const RankView& rank, const Limits& limits) {
    if (!rank.hasOperators())
        return lacking("operators");
    const Events calls = rank.events(rank.rank.activity->operators, containing(limits.list("operators")));
    if (calls.empty() || static_cast<double>(calls.size()) < limits["count"])
        return {};
    Coverage during;
    for (const HostEvent* call : calls)
        during.add(call->start, call->end);
    Rows collectives;
    std::ranges::copy_if(rank.rows, std::back_inserter(collectives), [&](std::uint32_t row) {
        return rank.kernels.role[row] != KernelRole::Compute &&
               during.within(rank.kernels.callTime[row], rank.kernels.callTime[row] + 1) > 0;
    });
    return {.clues = rank.clues(calls),
            .lost = rank.exposed(collectives),
            .edit = {changeOn(rank, Change::Target::Transfers, {collectives}),
                     changeOn(rank, Change::Target::Lateness, {collectives})},
            .losesBeyondClues = true};
}

bool recordsCollections(const RankView& rank) {
    return rank.rank.activity && (rank.rank.info.detectsCollections || !rank.rank.activity->collections.empty());
}

RankOutcome gcPause(const RankView& rank, const Limits& limits) {
    if (!recordsCollections(rank))
        return lacking("collections");
    return stalledByLongOrMany(rank, rank.events(rank.rank.activity->collections, containing({""})), limits);
}

RankOutcome gcSuspected(const RankView& rank, const Limits& limits) {
    if (!rank.hasRuntimeCalls())
        return lacking("runtime");
    if (recordsCollections(rank))
        return {};
    const std::vector<HostEvent>& calls = rank.rank.activity->runtimeCalls;
    const Ns longGap = limits.time("gap_ms");
    // In a shorter gap, having no calls says nothing.
    const Ns shortestGap = std::min(longGap, limits.time("per_call_ms"));
    RankOutcome outcome{{}, 0};
    std::map<std::int32_t, Ns> stillOfStep;
    std::optional<Ns> busyUntil;
    auto unfinished = calls.begin();
    for (const std::uint32_t row : rank.rows) {
        const Ns end = rank.kernels.start[row];
        if (const Ns start = busyUntil.value_or(end);
            end - start > shortestGap && rank.idleWithin(start, end) == end - start) {
            Coverage calling;
            double count = 0;
            while (unfinished != calls.end() && unfinished->end <= start)
                ++unfinished;
            for (const HostEvent& call :
                 std::span(unfinished, std::ranges::lower_bound(unfinished, calls.end(), end, {}, &HostEvent::start))) {
                if (call.end > start) {
                    calling.add(call.start, call.end);
                    ++count;
                }
            }
            if (shareOf(calling.within(start, end), end - start) < limits["call_share"] &&
                count * static_cast<double>(limits.time("per_call_ms")) < static_cast<double>(end - start)) {
                const KernelRef next{rank.index, row};
                outcome.clues.push_back({limits.text("gap").with("type", keyLabel(rank.data, GroupKey::Type, next)),
                                         1,
                                         end - start,
                                         {},
                                         rank.kernels.stack[row],
                                         next});
                outcome.clues.back().where.stretches = {{start, end}};
                stillOfStep[rank.kernels.step[row]] += end - start > longGap ? 0 : end - start;
            }
        }
        busyUntil = std::max(busyUntil, std::optional(rank.kernels.end(row)));
    }
    // Without steps, the gaps of a long capture would add up to anything.
    std::erase_if(outcome.clues, [&](const Clue& clue) {
        return clue.time <= longGap &&
               (!rank.hasSteps || stillOfStep[rank.kernels.step[clue.kernel->row]] <= limits.time("sum_ms"));
    });
    for (const Clue& clue : outcome.clues)
        *outcome.lost += *clue.time;
    outcome.edit = {changeOn(rank, Change::Target::Host, placesOfClues(outcome.clues))};
    return outcome;
}

RankOutcome slowDataLoader(const RankView& rank, const Limits& limits) {
    if (!rank.hasOperators())
        return lacking("operators");
    return stalledByLongOrMany(rank, rank.events(rank.rank.activity->operators, containing(limits.list("operators"))),
                               limits);
}

RankOutcome memoryApi(const RankView& rank, const Limits& limits) {
    if (!rank.hasRuntimeCalls())
        return lacking("runtime");
    Events calls = rank.events(rank.rank.activity->runtimeCalls, Wildcards(limits.list("calls")));
    QHash<StringId, Ns> totals;
    for (const HostEvent* call : calls)
        totals[call->name] += call->duration();
    std::erase_if(calls, [&, least = limits.time("total_ms")](const HostEvent* call) {
        return totals.value(call->name) < least;
    });
    return rank.stalledBy(calls);
}

/// The steps in which no operator of a fused optimizer is called. `steps` are by start.
Events unfusedSteps(const RankView& rank, Events steps) {
    if (steps.empty())
        return steps;
    const Events fused = rank.events(rank.rank.activity->operators,
                                     Wildcards({"aten::_fused_adam*", "aten::_fused_sgd*", "npu::npu_*apply_adam*"}));
    std::erase_if(steps, [&fused](const HostEvent* step) {
        const auto next = std::ranges::lower_bound(fused, step->start, {}, &HostEvent::start);
        return next != fused.end() && (*next)->start < step->end;
    });
    return steps;
}

bool updatesBfloat16(const RankView& rank, const Events& steps) {
    Coverage during;
    for (const HostEvent* step : steps)
        during.add(step->start, step->end);
    QSet<StringId> dtypes;
    for (const std::uint32_t row : rank.compute)
        if (during.within(rank.kernels.callTime[row], rank.kernels.callTime[row] + 1) > 0)
            dtypes << rank.kernels.inputDtypes[row];
    return std::ranges::any_of(dtypes, [&](StringId cell) { return firstDtype(rank.data.text(cell)) == "BF16"; });
}

RankOutcome affinityOptimizer(const RankView& rank, const Limits& limits) {
    if (!rank.hasOperators())
        return lacking("operators");
    const auto optimizerOf = [](const QString& name) {
        return name.startsWith("Optimizer.step#") ? name.section('#', 1).section('.', 0, 0) : QString();
    };
    const Events steps =
        unfusedSteps(rank, rank.events(rank.rank.activity->operators,
                                       [&, isKnown = Wildcards(limits.list("optimizers"))](const QString& name) {
                                           return !optimizerOf(name).isEmpty() && isKnown(optimizerOf(name));
                                       }));
    if (steps.empty())
        return {};
    const QString name = rank.data.text(steps.front()->name);
    const QStringList traits = updatesBfloat16(rank, steps) ? QStringList{"bfloat16-parameters"} : QStringList();
    if (limits.remediesOn(rank).rulesOut(name, traits))
        return {};
    RankOutcome outcome = rank.stalledBy(steps);
    outcome.hints = {.traits = traits, .optimizer = optimizerOf(name)};
    return outcome;
}

RankOutcome launchStarved(const RankView& rank, const Limits& limits) {
    if (!rank.hasRuntimeCalls())
        return lacking("runtime");
    const KernelTable& kernels = rank.kernels;
    const Ns promptly = limits.time("prompt_us");
    Rows prompt;
    std::int64_t launched = 0;
    for (const std::uint32_t row : rank.rows) {
        if (rank.isReplayed(row) || kernels.launchTime[row] < 0)
            continue;
        ++launched;
        // On a slow host the launch call itself outlasts the limit.
        const std::vector<HostEvent>& calls = rank.rank.activity->runtimeCalls;
        const auto call = std::ranges::lower_bound(calls, kernels.launchTime[row], {}, &HostEvent::start);
        const bool isKnown = call != calls.end() && call->start == kernels.launchTime[row];
        if (kernels.start[row] - (isKnown ? call->end : kernels.launchTime[row]) <= promptly)
            prompt.push_back(row);
    }
    if (shareOf(rank.idle, rank.period) <= limits["idle_share"] ||
        shareOf(std::ssize(prompt), launched) <= limits["kernel_share"])
        return {};
    std::int64_t reserved = 0;
    if (const ComponentMemory* total = rank.rank.memory ? rank.rank.memory->total() : nullptr)
        reserved = total->reserved.peak().value_or(Levels::Sample()).value;
    RankOutcome outcome{.clues = rank.clues(prompt, {GroupKey::Type}),
                        .lost = 0,
                        .edit = {changeOn(rank, Change::Target::Host, {prompt})}};
    // The evidence is the idle time before the kernels, not their own.
    for (Clue& clue : outcome.clues) {
        clue.time = 0;
        for (const std::uint32_t row : clue.where.kernels)
            if (row > 0 && kernels.step[row - 1] == kernels.step[row])
                *clue.time += rank.idleWithin(kernels.start[row - 1], kernels.start[row]);
        *outcome.lost += *clue.time;
    }
    if (reserved > 0)
        std::ranges::max_element(outcome.clues, {}, &Clue::time)->detail =
            limits.text("reserved").with("size", formatMemory(reserved));
    return outcome;
}

/// The idle time before the kernels of each type, with the stack of the kernel that ends its longest gap.
std::vector<Clue> gapsByNextKernel(const RankView& rank, const Limits& limits) {
    const KernelTable& kernels = rank.kernels;
    std::vector<std::pair<std::uint32_t, Ns>> gapsBefore;
    QHash<StringId, Ns> totals;
    for (const std::uint32_t row : rank.rows) {
        if (row == 0 || !rank.scope.hasStep(kernels.step[row - 1]))
            continue;
        if (const Ns gap = rank.idleWithin(kernels.start[row - 1], kernels.start[row]); gap != 0) {
            gapsBefore.emplace_back(row, gap);
            totals[rank.typeOf(row)] += gap;
        }
    }
    // A compiler may give each kernel a type of its own. The types beyond these share one clue.
    constexpr qsizetype mostTypes = 1000;
    QList<Ns> largest = totals.values();
    const bool hasTooMany = largest.size() > mostTypes;
    if (hasTooMany)
        std::ranges::nth_element(largest, largest.begin() + mostTypes, std::greater());
    std::map<std::optional<StringId>, std::pair<Clue, Ns>> ofType;
    for (const auto& [row, gap] : gapsBefore) {
        const StringId type = rank.typeOf(row);
        const bool isOwn = !hasTooMany || totals.value(type) > largest.at(mostTypes);
        auto& [clue, longest] = ofType[isOwn ? std::optional(type) : std::nullopt];
        clue.where.stretches.push_back({kernels.start[row] - gap, kernels.start[row]});
        clue.time = clue.time.value_or(0) + gap;
        if (gap > longest) {
            longest = gap;
            clue.stack = kernels.stack[row];
        }
    }
    std::vector<Clue> clues;
    for (auto& [type, gaps] : ofType) {
        Clue& clue = clues.emplace_back(std::move(gaps.first));
        clue.what =
            limits.text("gap").with("type", type ? Text::literal(rank.data.text(*type)) : Text::tr("other types"));
        clue.count = std::ssize(clue.where.stretches);
    }
    // By their first gap, because the order of the types' ids depends on which thread read a name first.
    std::ranges::sort(clues, {}, [](const Clue& clue) { return clue.where.stretches.front().end; });
    return clues;
}

/// Without host events no other check can name what a device waits for. Stalls can be removed, and have a saving. The
/// time between launches cannot, and has none.
RankOutcome idleWithoutHost(const RankView& rank, const Limits& limits) {
    if (rank.hasOperators() || rank.hasRuntimeCalls() || !rank.hasTimedKernels())
        return {};
    const Ns shortest = limits.time("stall_ms");
    Clue stalls{limits.text("stalls").with("time", formatDuration(shortest)), 0, 0};
    Ns busy = rank.kernels.end(rank.rows.front());
    bool beginsSteps = false;
    for (const std::uint32_t row : rank.rows) {
        if (const Ns start = rank.kernels.start[row];
            start - busy >= shortest && rank.idleWithin(busy, start) == start - busy) {
            ++stalls.count;
            stalls.time = stalls.time.value_or(0) + start - busy;
            stalls.where.stretches.push_back({busy, start});
            beginsSteps = beginsSteps || rank.kernels.step[row - 1] != rank.kernels.step[row];
        }
        busy = std::max(busy, rank.kernels.end(row));
    }
    RankOutcome outcome;
    if (shareOf(stalls.time.value_or(0), rank.period) >= limits["stall_share"]) {
        outcome.lost = stalls.time;
        // The replay gives the first step the gap that the later ones begin with.
        Occurrences where = stalls.where;
        if (beginsSteps)
            where.stretches.push_back({0, rank.kernels.start.front()});
        outcome.edit = {changeOn(rank, Change::Target::Host, std::move(where))};
        outcome.clues = {std::move(stalls)};
    } else if (shareOf(rank.idle, rank.period) >= limits["unexplained_share"]) {
        outcome.clues = gapsByNextKernel(rank, limits);
        outcome.showsHarm = true;
    }
    outcome.remedy = "no-trace";
    return outcome;
}

RankOutcome idleDevice(const RankView& rank, const Limits& limits) {
    if (rank.period == 0)
        return lacking("step-times");
    if (shareOf(rank.idle, rank.period) < limits["idle_share"])
        return idleWithoutHost(rank, limits);
    RankOutcome outcome{rank.hasTimedKernels() ? gapsByNextKernel(rank, limits) : std::vector<Clue>(), rank.idle};
    Ns rest = rank.idle;
    for (const Clue& clue : outcome.clues)
        rest -= *clue.time;
    if (rest > 0)
        outcome.clues.push_back({rank.hasTimedKernels() ? limits.text("outside") : Text::tr("Idle"), 1, rest});
    if (!rank.hasOperators())
        outcome.remedy = "no-trace";
    if (rank.hasTimedKernels())
        outcome.edit = {changeOn(rank, Change::Target::Host, {.stretches = {{0, std::numeric_limits<Ns>::max()}}})};
    return outcome;
}

} // namespace

RankChecks hostChecks() {
    return {{"operator-compile", compile},
            {"synchronize-stream", synchronizeStream},
            {"host-sync-stall", hostSyncStall},
            {"sync-batchnorm", syncBatchNorm},
            {"gc-pause", gcPause},
            {"gc-suspected", gcSuspected},
            {"slow-dataloader", slowDataLoader},
            {"memory-api", memoryApi},
            {"affinity-optimizer", affinityOptimizer},
            {"launch-starved", launchStarved},
            {"idle-device", idleDevice}};
}

} // namespace npulens
