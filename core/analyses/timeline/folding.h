#pragma once

#include "core/analyses/timeline/time_scale.h"
#include "core/model/timeline.h"

namespace npulens {

/// One slice, or a run of slices too small to tell apart, in whole pixels. It is at least one wide.
struct Block {
    int left = 0;
    int right = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 1;
};

/// What a row shows at a scale. It costs by the pixel, not by the slice.
void foldRow(std::span<const Slice> row, const TimeScale& scale, std::vector<Block>& blocks);

/// The index of the slice under a pixel or, failing that, of the nearest one within a few.
std::optional<std::uint32_t> sliceAt(std::span<const Slice> row, const TimeScale& scale, double x);

} // namespace npulens
