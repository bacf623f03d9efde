#include "core/derive/parallel/step_choice.h"

#include "core/base/parallel.h"
#include "core/derive/derived.h"

#include <algorithm>

namespace npulens {
namespace {

/// By rank: the steps of its kernels or, without any, of its calls.
std::vector<Steps> findWorkedSteps(const Profile& profile) {
    std::vector<Steps> steps(profile.ranks.size());
    parallelFor(steps.size(), [&](std::size_t index, std::size_t) {
        const Rank& rank = profile.ranks[index];
        if (rank.kernelsHaveSteps())
            steps[index] = rank.steps();
        else if (rank.calls && rank.kernels.size() == 0)
            for (const Call& call : rank.calls->calls)
                steps[index].insert(call.key.step);
        steps[index].erase(noId);
    });
    return steps;
}

} // namespace

StepChoice::StepChoice(const Profile& profile, std::uint32_t rank, const Steps& steps)
    : m_steps(steps), m_range(profile.ranks[rank].range) {
    const Steps& worked = derived<findWorkedSteps>(profile)[rank];
    m_isPerStep = !m_range && !worked.empty();
    if (m_isPerStep)
        m_count = std::max<std::int64_t>(
            1, std::ranges::count_if(worked, [&steps](std::int64_t step) { return includes(steps, step); }));
}

TimeRange StepChoice::cut(TimeRange time) const {
    if (!m_range)
        return time;
    return {std::clamp(time.start, m_range->start, m_range->end), std::clamp(time.end, m_range->start, m_range->end)};
}

} // namespace npulens
