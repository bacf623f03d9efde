#pragma once

#include "core/derive/steps/pass_finder.h"

namespace npulens {

/// The places of something that comes back at about even distances through most of a sequence, as a kernel does that
/// each pass, or each layer, runs once.
struct PassAnchors {
    std::vector<std::int64_t> places; ///< At least two.
    std::int64_t period = 0;          ///< Their median distance.
};

/// A bounded choice of them, the longest period first.
std::vector<PassAnchors> findPassAnchors(const KernelSequence& sequence);

/// Labels each place but the last by its own label in `first` and the next place's in `second`.
std::vector<std::uint32_t> labelPairs(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second);

} // namespace npulens
