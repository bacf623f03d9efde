#pragma once

#include "core/model/profile.h"

namespace npulens {

/// 0xRRGGBB, the same in every chart.
constexpr std::uint32_t phaseColour(Phase phase) {
    return phase == Phase::Backward || phase == Phase::Mixed ? 0x8A6BBE
           : phase == Phase::Recompute                       ? 0xE0A030
           : phase == Phase::Decode                          ? 0x59A14F
                                                             : 0x4E79A7;
}

} // namespace npulens
