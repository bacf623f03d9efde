#pragma once

#include "core/query/group_key.h"

namespace npulens {

/// Of kernel durations. The median and p99 interpolate between neighbours, as NumPy does; all are rounded to 1 ns.
struct Statistics {
    std::int64_t count = 0;
    Ns total = 0;
    Ns mean = 0;
    Ns min = 0;
    Ns median = 0;
    Ns p99 = 0;
    Ns max = 0;
    // How many of the kernels have each mark.
    std::int64_t backward = 0;
    std::int64_t functionLevel = 0;
    std::int64_t replayed = 0;
    bool hasPercentiles = true; ///< False if the capture has only totals.
};

struct Group {
    std::vector<KernelRef> kernels; ///< Never empty.
    Statistics statistics;

    KernelRef first() const { return kernels.front(); }
};

Statistics statisticsOf(const Dataset& data, KernelRefs kernels);
/// Of at least one kernel.
Ns durationPercentile(const Dataset& data, KernelRefs kernels, std::int64_t percent);
Ns totalDuration(const Dataset& data, KernelRefs kernels);
inline double shareOf(Ns part, Ns whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

/// Kernels divided by their key values, in the order of first appearance. This is far cheaper than groupKernels(), so
/// use it when only a few of many groups are shown.
class Partition {
public:
    Partition() = default;
    Partition(const Dataset& data, KernelRefs kernels, const std::vector<GroupKey>& keys);

    std::size_t size() const { return m_parts.size(); }
    KernelRefs kernels(std::size_t part) const {
        return KernelRefs(m_kernels).subspan(m_parts[part].first, m_parts[part].count);
    }
    Ns total(std::size_t part) const { return m_parts[part].total; }
    /// The first `most` groups that groupKernels() would give. Their statistics have only the count and the total.
    std::vector<Group> costliest(std::size_t most) const;

private:
    struct Part {
        Ns total = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    std::vector<KernelRef> m_kernels;
    std::vector<Part> m_parts;
};

/// One group per combination of key values, by falling total; equal totals keep the order of first appearance.
std::vector<Group> groupKernels(const Dataset& data, KernelRefs kernels, const std::vector<GroupKey>& keys);

/// "backward", "function-level" and "graph replay", where they apply.
Text stackMarks(const Statistics& statistics);

} // namespace npulens
