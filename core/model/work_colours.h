#pragma once

#include <cstdint>

// A kind of work has one colour in every chart. These are 0xRRGGBB, and coreKindColour() gives those of kernels.
namespace npulens {

inline constexpr std::uint32_t hostWorkColour = 0xE69F00;
/// Of CANN or CUDA, and of the task queue that feeds it.
inline constexpr std::uint32_t runtimeWorkColour = 0xC9B458;
inline constexpr std::uint32_t copyWorkColour = 0x8A6BBE;

} // namespace npulens
