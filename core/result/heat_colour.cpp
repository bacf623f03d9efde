#include "core/result/heat_colour.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace npulens {

std::uint32_t heatColour(double fraction) {
    constexpr std::array<std::uint32_t, 4> stops{0xA6D8F0, 0xF6C85F, 0xD7481E, 0x67001F};
    const double place = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    std::uint32_t colour = 0;
    for (const int shift : {16, 8, 0})
        colour |= std::lround(std::lerp(stops[below] >> shift & 0xFF, stops[below + 1] >> shift & 0xFF,
                                        place - static_cast<double>(below)))
                  << shift;
    return colour;
}

} // namespace npulens
