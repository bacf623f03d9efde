#include "core/advisor/checks/rank_view.h"

#include "core/base/format.h"
#include "core/base/statistics.h"
#include "core/derive/steps/step_means.h"

// Checks of what changes from one step to the next.
namespace npulens {
namespace {

/// On the host if the trace is there, else those of the last kernels.
std::vector<Ns> stepEnds(const RankView& rank) {
    std::map<std::int32_t, Ns> ends;
    for (const std::uint32_t row : rank.rows)
        ends[rank.kernels.step[row]] = std::max(ends[rank.kernels.step[row]], rank.kernels.end(row));
    for (const StepWindow& window :
         rank.rank.activity ? std::span(rank.rank.activity->steps) : std::span<const StepWindow>())
        if (rank.scope.hasStep(window.step))
            ends[window.step] = window.end;
    ends.erase(noId);
    std::vector<Ns> times;
    times.reserve(ends.size());
    for (const auto& [step, end] : ends)
        times.push_back(end);
    return times;
}

struct MemorySample {
    std::int64_t allocated = 0;
    std::int64_t reserved = 0;
};

/// The level at each time; none if the component begins later than the first.
std::vector<MemorySample> levelsAt(const ComponentMemory& component, const std::vector<Ns>& times) {
    std::vector<MemorySample> levels;
    for (const Ns time : times) {
        if (!component.allocated.at(time) || !component.reserved.at(time))
            return {};
        levels.push_back({*component.allocated.at(time), *component.reserved.at(time)});
    }
    return levels;
}

/// A clue for each component of which `describe` has something to say.
template <typename Describe>
RankOutcome overSteps(const RankView& rank, const Limits& limits, const Describe& describe) {
    if (!rank.rank.memory || std::ranges::none_of(rank.rank.memory->components, &ComponentMemory::isAllocator))
        return lacking("memory");
    const std::vector<Ns> ends = stepEnds(rank);
    if (static_cast<double>(ends.size()) < std::max(2.0, limits["least_steps"]))
        return lacking("steps");
    RankOutcome outcome{.showsHarm = true};
    for (const ComponentMemory& component : rank.rank.memory->components)
        if (const std::vector<MemorySample> levels = levelsAt(component, ends);
            component.isAllocator() && !levels.empty())
            if (const Text detail = describe(levels, component); !detail.isEmpty())
                outcome.clues.push_back({Text::literal(component.name), std::ssize(ends), std::nullopt, detail});
    for (const Ns end : outcome.clues.empty() ? std::vector<Ns>() : ends)
        outcome.clues.front().where.stretches.push_back({end, end});
    return outcome;
}

RankOutcome memoryLeak(const RankView& rank, const Limits& limits) {
    RankOutcome outcome = overSteps(rank, limits, [&](const std::vector<MemorySample>& levels, const ComponentMemory&) {
        const std::int64_t growth = (levels.back().allocated - levels.front().allocated) / (std::ssize(levels) - 1);
        const bool alwaysRises =
            std::ranges::adjacent_find(levels, std::greater_equal(), &MemorySample::allocated) == levels.end();
        return alwaysRises && static_cast<double>(growth) >= limits["growth_mb"] * (1 << 20)
                   ? limits.text("growth")
                         .with("size", formatMemory(growth))
                         .with("level", formatMemory(levels.back().allocated))
                   : Text();
    });
    if (outcome.clues.empty())
        return outcome;
    // What the last step allocated may be released just after the capture.
    const Ns lastStep = stepEnds(rank).rbegin()[1];
    std::map<std::string_view, std::pair<std::int64_t, std::int64_t>> ofOperator;
    for (const MemoryBlock& block : rank.rank.memory->blocks) {
        if (block.released == MemoryBlock::never && block.allocated <= lastStep) {
            auto& [bytes, count] = ofOperator[rank.view(block.name)];
            bytes += block.bytes;
            ++count;
        }
    }
    std::multimap<std::int64_t, Clue, std::greater<>> bySize;
    for (const auto& [name, sum] : ofOperator)
        bySize.emplace(sum.first, Clue{Text::literal(QString::fromUtf8(bytesOf(name))), sum.second, std::nullopt,
                                       limits.text("blocks").with("size", formatMemory(sum.first))});
    for (const auto& [bytes, clue] : bySize)
        outcome.clues.push_back(clue);
    return outcome;
}

RankOutcome fragmentation(const RankView& rank, const Limits& limits) {
    return overSteps(rank, limits, [&](const std::vector<MemorySample>& levels, const ComponentMemory& component) {
        const auto allocated = std::ranges::minmax(levels, {}, &MemorySample::allocated);
        const bool isSteady = static_cast<double>(allocated.max.allocated - allocated.min.allocated) <=
                              limits["steady_share"] * static_cast<double>(allocated.min.allocated);
        if (!isSteady ||
            shareOf(levels.back().reserved - levels.front().reserved, levels.front().reserved) < limits["growth_share"])
            return Text();
        return limits.text("detail")
            .with("from", formatMemory(levels.front().reserved))
            .with("to", formatMemory(levels.back().reserved))
            .with("size",
                  formatMemory(std::max<std::int64_t>(0, levels.back().reserved - component.allocated.peak()->value)));
    });
}

/// Collections, compilations and data loading, by step.
std::map<std::int64_t, Events> hostSuspects(const RankView& rank, const Limits& limits) {
    std::map<std::int64_t, Events> ofStep;
    if (!rank.rank.activity)
        return ofStep;
    const auto isSuspect = [isListed = containing(limits.list("events"))](const QString& name) {
        return name == "GC" || isListed(name);
    };
    for (const auto list : {&Activity::collections, &Activity::runtimeCalls, &Activity::operators})
        for (const HostEvent* event : rank.events(*rank.rank.activity.*list, isSuspect))
            ofStep[event->step].push_back(event);
    return ofStep;
}

RankOutcome stepJitter(const RankView& rank, const Limits& limits) {
    if (!rank.hasSteps || static_cast<double>(rank.stepTimes.size()) < limits["least_steps"])
        return lacking("steps");
    const std::vector<StepTime> whole = stepsForMeans(rank.rank, rank.scope.steps);
    const auto usual = [&whole](auto part) {
        std::vector<Ns> times(whole.size());
        std::ranges::transform(whole, times.begin(), [part](const StepTime& time) { return std::invoke(part, time); });
        return upperMedian(times);
    };
    const Ns median = usual(&StepTime::length);
    const StepTime typical{noId, noId, usual(&StepTime::compute), usual(&StepTime::exposedCommunication),
                           usual(&StepTime::allIdle)};
    std::optional<std::map<std::int64_t, Events>> suspects;
    RankOutcome outcome{{}, 0};
    for (const StepTime& time : rank.stepTimes) {
        if (shareOf(time.length(), median) < limits["factor"])
            continue;
        const auto grown = std::ranges::max(
            std::vector{std::pair(time.compute - typical.compute, Text::tr("Compute")),
                        {time.allIdle() - typical.idle, Text::tr("Idle")},
                        {time.exposedCommunication - typical.exposedCommunication, Text::tr("Exposed communication")}},
            {}, &std::pair<Ns, Text>::first);
        Clue clue{Text::tr("Step %1").arg(time.step), 1, time.length() - median,
                  limits.text("detail").with("part", grown.second).with("time", formatDuration(grown.first))};
        if (!suspects)
            suspects = hostSuspects(rank, limits);
        if (const std::vector<Clue> inside = rank.clues((*suspects)[time.step]); !inside.empty()) {
            const Clue& longest = *std::ranges::max_element(inside, {}, &Clue::time);
            clue.detail = Text::list(
                {clue.detail,
                 limits.text("inside").with("name", longest.what).with("time", formatDuration(*longest.time))});
            clue.stack = longest.stack;
        }
        if (const auto span = rank.rank.spanOfSteps({time.step}))
            clue.where.stretches = {*span};
        *outcome.lost += *clue.time;
        outcome.clues.push_back(clue);
    }
    return outcome;
}

} // namespace

RankChecks stepChecks() {
    return {{"memory-leak", memoryLeak}, {"memory-fragmentation", fragmentation}, {"step-jitter", stepJitter}};
}

} // namespace npulens
