#include "core/query/exposure.h"

#include "core/derive/steps/step_means.h"
#include "core/query/grouping.h"

#include <algorithm>

namespace npulens {

Exposure::Exposure(const Dataset& data, const Filter& scope, KernelRefs suspects) : m_data(data) {
    for (auto next = suspects.begin(); next != suspects.end();) {
        const std::uint32_t index = next->rank;
        const Rank& rank = data.rank(*next);
        m_perStep = m_perStep && rank.kernelsHaveSteps();
        m_periods.emplace(index, Period());
        for (KernelRef ref{index, 0}; ref.row < rank.kernels.size(); ++ref.row) {
            Coverage& others = m_others[deviceOf(ref)];
            if (next != suspects.end() && *next == ref)
                ++next;
            else
                others.add(rank.kernels.start[ref.row], rank.kernels.end(ref.row));
        }
    }
    for (auto& [index, period] : m_periods)
        period = periodOf(data.profile().ranks[index], scope);
}

Exposure::Period Exposure::periodOf(const Rank& rank, const Filter& scope) const {
    const std::int64_t steps = std::ranges::count_if(rank.steps(), [&](std::int64_t id) { return scope.hasStep(id); });
    const std::int64_t count = std::max<std::int64_t>(steps, 1);
    const Ns step = meanStepOf(stepsForMeans(rank, scope.steps)).length();
    return m_perStep ? Period{count, step} : Period{1, step * count};
}

std::optional<ExposedTime> Exposure::of(KernelRefs kernels) const {
    std::map<Device, Coverage> own;
    for (const KernelRef ref : kernels) {
        const Rank& rank = m_data.rank(ref);
        if (!rank.startTimesUsable)
            return std::nullopt;
        Coverage& covered = own[deviceOf(ref)];
        if (!m_perStep || rank.kernels.step[ref.row] != noId)
            covered.add(rank.kernels.start[ref.row], rank.kernels.end(ref.row));
    }
    std::optional<ExposedTime> worst;
    for (const auto& [device, covered] : own) {
        const Period& period = m_periods.at(device.first);
        const Ns time = (covered.outside(m_others.at(device)) + period.count / 2) / period.count;
        if (!worst || time > worst->time)
            worst = {time, m_data.profile().ranks[device.first].id, shareOf(time, period.length)};
    }
    return worst;
}

} // namespace npulens
