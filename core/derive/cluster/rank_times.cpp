#include "core/derive/cluster/rank_times.h"

#include "core/model/intervals.h"

#include <algorithm>

namespace npulens {
namespace {

const std::vector<StepTime>& stepTableOf(const Rank& rank) {
    return rank.markerSteps.empty() ? rank.profilerSteps : rank.stepTimes;
}

std::map<std::int64_t, RankTime> recordedTimes(const Rank& rank) {
    const std::vector<StepTime>& table = stepTableOf(rank);
    const auto optionalTime = [](double microseconds) {
        return microseconds >= 0 ? std::optional<Ns>(std::llround(microseconds * 1000)) : std::nullopt;
    };
    const std::int64_t firstStep = std::ranges::min(table, {}, &StepTime::step).step;
    std::map<std::int64_t, RankTime> times;
    for (const StepTime& time : table)
        if (RankTime& kept = times[time.step]; time.compute >= kept.compute)
            kept = {0,
                    time.step,
                    time.compute,
                    time.exposedCommunication,
                    time.idle,
                    optionalTime(time.columns[OverlappedColumn]),
                    optionalTime(time.columns[PreparingColumn]),
                    time.step == firstStep,
                    false,
                    time.lacksTail};
    return times;
}

/// Differences on one rank's clock are durations, and so hold whatever the other clocks say.
std::map<std::int64_t, RankTime> timesBetweenCalls(const CallTable& table) {
    std::map<std::int64_t, std::vector<std::pair<Ns, Ns>>> spans;
    for (const Call& call : table.calls) {
        const double sinceFirst = (call.start - table.calls.front().start) / 1000;
        if (!isPlausibleAmount(std::abs(sinceFirst)))
            return {};
        spans[call.key.step].emplace_back(fromMilliseconds(sinceFirst),
                                          fromMilliseconds(sinceFirst + call.times[Call::Elapsed]));
    }
    std::map<std::int64_t, RankTime> times;
    for (auto& [step, ofStep] : spans) {
        std::ranges::sort(ofStep);
        Coverage communicating;
        Ns last = ofStep.front().first;
        for (const auto& [start, end] : ofStep) {
            communicating.add(start, end);
            last = std::max(last, end);
        }
        times[step] = {.step = step,
                       .compute = last - ofStep.front().first - communicating.total(),
                       .exposed = communicating.total(),
                       .fromCallsAlone = true};
    }
    return times;
}

} // namespace

bool hasStepTable(const Profile& profile, const Rank& rank) {
    return profile.sharesSteps(rank) && (!rank.markerSteps.empty() || !rank.profilerSteps.empty());
}

std::vector<RankTime> rankTimes(const Profile& profile, const Steps& steps, TimeSource source) {
    std::vector<RankTime> result;
    for (std::uint32_t index = 0; index < profile.ranks.size(); ++index) {
        const Rank& rank = profile.wholeJob().ranks[index];
        if (source == TimeSource::Calls ? !rank.calls : !hasStepTable(profile, rank))
            continue;
        for (const auto& [step, time] :
             source == TimeSource::Calls ? timesBetweenCalls(*rank.calls) : recordedTimes(rank))
            if (includes(steps, step) && (step != noId || !profile.hasMarkerSteps))
                result.emplace_back(time).rank = index;
    }
    return result;
}

} // namespace npulens
