#pragma once

#include "core/query/filter.h"

namespace npulens {

/// Which of the chosen ranks cannot answer a question about a counter.
struct CounterGap {
    /// Set if none can. Its code is wrong-usage for a name that nobody knows, no-counter for one that this capture
    /// lacks, and columns-pending until the profile has been read with all its columns.
    std::optional<Diagnostic> problem;
    Text note; ///< Names them, if only some cannot.
};

inline const QString columnsPending = "columns-pending";

/// The problem of a counter that is not there.
Diagnostic whyNoCounter(const Profile& profile, const QString& name);
/// Looks only at the ranks of `filter`.
CounterGap gapInCounter(const Profile& profile, const Filter& filter, const QString& name);
/// A mistake in what was typed as UsageError, and anything else as Error.
[[noreturn]] void throwProblem(const Diagnostic& problem);

} // namespace npulens
