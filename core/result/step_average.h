#pragma once

#include "core/query/filter.h"
#include "core/query/grouping.h"
#include "core/result/table.h"

namespace npulens {

/// Turns the time of some kernels into time per step: each rank's time over that rank's own number of steps, and then
/// the mean of the ranks. A rank or step in which they did not run counts as zero, so the groups of a table add up to
/// the whole. Kernels outside the steps, and ranks that have no steps, are left out.
class StepAverage {
public:
    StepAverage() = default;
    /// Over the ranks and steps that `filter` leaves, also by its conditions. `data` must outlive it.
    StepAverage(const Dataset& data, const Filter& filter);

    bool hasSteps() const { return !m_rankCounts.empty(); }
    /// Of kernels that the filter selects, whose durations add up to `total` and which agree in `keys`. A group of one
    /// rank, stage or step is a mean over that alone. Empty if none of the kernels is in a step.
    std::optional<Ns> of(KernelRefs kernels, Ns total, std::span<const GroupKey> keys = {}) const;
    /// What the mean is over, such as "mean of 4 steps on 2 ranks"; empty without steps.
    Text basis() const;
    /// That some kernels are in no step; empty if all are, or none.
    Text remark() const;

    static const Column& column();
    /// `table` has a row for each group. Readers get the column beside the total, and programs after all others.
    Table addedTo(Table table, const std::shared_ptr<const std::vector<Group>>& groups,
                  const std::vector<GroupKey>& keys) const;

private:
    /// A stage and a step. `anyPlace` stands for all of either.
    using Place = std::pair<std::int64_t, std::int64_t>;
    static constexpr std::int64_t anyPlace = noId - 1;

    const Dataset* m_data = nullptr;
    std::vector<std::int64_t> m_stepCounts; ///< By the index of the rank; 0 for one that is left out.
    std::map<Place, std::int64_t> m_rankCounts;
    std::int64_t m_fewestSteps = 0;
    std::int64_t m_mostSteps = 0;
    bool m_leavesSomeOut = false;
};

} // namespace npulens
