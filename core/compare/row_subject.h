#pragma once

#include "core/compare/matching.h"
#include "core/result/chart.h"

namespace npulens {

/// What a row of a comparison is about, on each side.
struct RowSubject {
    /// A host event, a copy or a pause.
    struct Stretch {
        std::uint32_t rank = 0; ///< An index into Profile::ranks.
        TimeRange time;
        StackId stack = StackId::None;
    };
    struct OnSide {
        std::vector<KernelRef> kernels;
        std::vector<Stretch> stretches;
        StackId stack = StackId::None;     ///< Of a finding.
        std::optional<Ns> mean;            ///< The mean that the row shows for these kernels.
        std::optional<std::uint32_t> rank; ///< Set if the row is about a single rank.
    };

    Text title;
    std::array<OnSide, 2> sides;
    Phase phase = Phase::Unknown;       ///< Set if the row is about the serving passes of one phase.
    std::optional<std::int64_t> tokens; ///< Set if those passes are also of one size.
    bool isIdleTime = false;
    Text unit; ///< Such as "per rank and step", for the means.
};

/// Finds the subject of a row of one table. The sides are those that were compared.
using SubjectOfRow = std::function<RowSubject(const std::array<Side, 2>& sides, std::size_t row)>;

/// The stack behind most of a subject's time on one side.
struct SubjectStack {
    StackId stack = StackId::None;
    std::optional<Group> kernels; ///< Those that have it, if the subject is kernels.
    std::size_t stacks = 0;       ///< How many the subject has.
};
SubjectStack costliestStackOf(const Dataset& data, const RowSubject::OnSide& subject);

/// The kernels of each side by their duration, in the same bins. A side's bars add up to the mean in the row.
std::array<BarChart, 2> distributions(const std::array<Side, 2>& sides, const RowSubject& subject);

} // namespace npulens
