#pragma once

#include "core/analysis/group_key.h"

namespace npulens {

/// "The kernels whose `key` is that of `example`." Rows keep their numbers while a profile loads; key values may not.
struct Constraint {
    GroupKey key = GroupKey::Type;
    KernelRef example;

    bool operator==(const Constraint&) const = default;
};

/// Which kernels to look at. An empty member lets all pass.
struct Filter {
    std::set<std::int64_t> ranks;
    std::set<std::int64_t> steps;
    std::set<std::string> cores; ///< Canonical names; "" is an unrecorded core.
    /// Words that must each occur in a kernel's name, type, core, operator, dtypes, shapes or stack, in any case.
    QString text;
    std::vector<Constraint> constraints;

    bool operator==(const Filter&) const = default;

    bool hasRank(std::int64_t rank) const { return ranks.empty() || ranks.contains(rank); }
    bool hasStep(std::int64_t step) const { return steps.empty() || steps.contains(step); }
    /// Only the ranks and steps.
    Filter scope() const { return {ranks, steps}; }
    Filter narrowed(GroupKey key, KernelRef example) const;
};

/// By rank, then start.
std::vector<KernelRef> selectKernels(const Dataset& data, const Filter& filter);

} // namespace npulens
