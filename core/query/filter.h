#pragma once

#include "core/query/condition.h"

namespace npulens {

/// A stretch of the timeline.
struct TimeFilter {
    TimeRange range;
    std::map<std::int64_t, Ns> shifts; ///< What was added to a rank's times to align it.

    bool operator==(const TimeFilter&) const = default;
    /// On that rank's own clock.
    TimeRange on(std::int64_t rank) const { return range.shifted(shifts.contains(rank) ? -shifts.at(rank) : 0); }
};

/// Which kernels to look at. An empty member lets all pass.
struct Filter {
    std::set<std::int64_t> ranks;
    std::set<std::int64_t> steps;
    std::set<std::string> cores; ///< Canonical names; "" is an unrecorded core.
    /// A search: conditions, and words that must each occur in a kernel's name, type, core, operator, dtypes, shapes or
    /// stack, in any case.
    QString text;
    std::vector<Condition> conditions;
    /// Analyses do not look at this range. They are given a profile that was already cut to it.
    std::optional<TimeFilter> time;

    bool operator==(const Filter&) const = default;

    bool hasRank(std::int64_t rank) const { return ranks.empty() || ranks.contains(rank); }
    bool hasStep(std::int64_t step) const { return steps.empty() || steps.contains(step); }
    /// Tests a call by its step or, in a profile that was cut, by its time. A call between two marker steps has no
    /// step.
    bool hasCall(const Profile& profile, const Rank& rank, const Call& call) const;
    /// Only the ranks, steps and time.
    Filter scope() const { return {.ranks = ranks, .steps = steps, .time = time}; }
    /// Narrows the filter to the kernels that have the same value of `key` as `example`.
    Filter narrowed(const Dataset& data, GroupKey key, KernelRef example) const;
};

/// The kernels that pass the filter, by rank and then start. Empty if the filter's KernelQuery has a problem.
std::vector<KernelRef> selectKernels(const Dataset& data, const Filter& filter);

} // namespace npulens
