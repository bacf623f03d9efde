#pragma once

#include "core/derive/steps/pass_finder.h"

namespace npulens {

/// The positions of something that recurs at roughly even distances through most of a sequence, such as a kernel that
/// runs once in each pass or layer.
struct PassAnchors {
    std::vector<std::int64_t> places; ///< At least two.
    std::int64_t period = 0;          ///< Their median distance.
};

/// Returns a limited number of candidates, the longest period first.
std::vector<PassAnchors> findPassAnchors(const KernelSequence& sequence);

/// Labels each place but the last by its own label in `first` and the next place's in `second`.
std::vector<std::uint32_t> labelPairs(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second);

} // namespace npulens
