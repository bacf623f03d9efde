#pragma once

#include <cstdint>

namespace npulens {

/// 0xRRGGBB, from calm at 0 to alarming at 1. It gets ever darker, so that it reads without colour vision too.
std::uint32_t heatColour(double fraction);

} // namespace npulens
