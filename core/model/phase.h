#pragma once

#include <cstdint>

namespace npulens {

/// The part of a training step, or the kind of serving pass, that a kernel works for.
enum class Phase : std::uint8_t { Unknown, Forward, Backward, Recompute, Optimizer, Prefill, Decode, Mixed };

} // namespace npulens
