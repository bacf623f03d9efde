#pragma once

#include "core/derive/steps/call_steps.h"

namespace npulens {

/// Derived data covers a whole rank. This selects the items in the chosen steps, or in the range that the profile was
/// cut to, and turns their sum into a figure per step.
class StepChoice {
public:
    /// `rank` is an index into Profile::ranks. The steps must outlive this.
    StepChoice(const Profile& profile, std::uint32_t rank, const Steps& steps);

    bool has(std::int32_t step, TimeRange time) const {
        return m_range ? m_range->overlaps(time.start, time.end) : hasStep(step);
    }
    /// In a profile that was cut to a time range, every step counts as chosen.
    bool hasStep(std::int32_t step) const { return !m_isPerStep || (step != noId && includes(m_steps, step)); }
    /// The part of `time` within the range, if there is one.
    TimeRange cut(TimeRange time) const;

    bool isPerStep() const { return m_isPerStep; }
    Ns perStep(Ns sum) const { return (sum + m_count / 2) / m_count; }

private:
    const Steps& m_steps;
    std::optional<TimeRange> m_range;
    bool m_isPerStep = false;
    std::int64_t m_count = 1;
};

} // namespace npulens
