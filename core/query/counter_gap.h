#pragma once

#include "core/query/filter.h"

namespace npulens {

/// Says which of the chosen ranks lack a counter.
struct CounterGap {
    /// Set if all of them lack it. The code is wrong-usage for an unknown name, no-counter for a counter that this
    /// capture lacks, and columns-pending until the profile has been read with all its columns.
    std::optional<Diagnostic> problem;
    Text note; ///< Names the ranks that lack it, if only some do.
};

inline const QString columnsPending = "columns-pending";

/// The problem of a counter that is not there.
Diagnostic whyNoCounter(const Profile& profile, const QString& name);
/// Looks only at the ranks of `filter`.
CounterGap gapInCounter(const Profile& profile, const Filter& filter, const QString& name);
/// Throws UsageError for a typing mistake, and Error for any other problem.
[[noreturn]] void throwProblem(const Diagnostic& problem);

} // namespace npulens
