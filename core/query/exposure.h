#pragma once

#include "core/model/intervals.h"
#include "core/query/filter.h"

#include <map>

namespace npulens {

struct ExposedTime {
    Ns time = 0; ///< Per step, or for the whole capture.
    std::int64_t rank = 0;
    double share = 0; ///< Of that rank's step, or of its whole capture.
};

/// The most that removing some kernels could save: the time in which their device runs nothing else. Ranks run side by
/// side, so their times are not added; the figure is that of the device where it is largest.
class Exposure {
public:
    /// `suspects` are all the kernels that a fix might remove, sorted. Time in which only suspects overlap counts as
    /// exposed.
    Exposure(const Dataset& data, const Filter& scope, KernelRefs suspects);

    /// False if a rank with suspects has no steps.
    bool isPerStep() const { return m_perStep; }
    /// The exposed time of a sorted subset of the suspects. Empty if start times are unusable.
    std::optional<ExposedTime> of(KernelRefs kernels) const;

private:
    using Device = std::pair<std::uint32_t, std::int32_t>;

    struct Period {
        std::int64_t count = 1;
        Ns length = 0;
    };

    Device deviceOf(KernelRef ref) const { return {ref.rank, m_data.at(&KernelTable::device, ref)}; }
    Period periodOf(const Rank& rank, const Filter& scope) const;

    const Dataset& m_data;
    bool m_perStep = true;
    std::map<Device, Coverage> m_others;
    std::map<std::uint32_t, Period> m_periods;
};

} // namespace npulens
