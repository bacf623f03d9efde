#pragma once

#include "core/model/kernel_table.h"

#include <span>
#include <vector>

namespace npulens {

/// The kernels of one device, in start order. Labels count from 0 without gaps.
struct KernelSequence {
    std::vector<std::uint32_t> kinds; ///< The same for kernels of one type.
    std::vector<std::uint32_t> forms; ///< The same for kernels of one type and with the same shapes.
    std::vector<Ns> starts;
    std::vector<Ns> ends;
};

/// Where each whole pass of the model begins, and where the last ends. A warm-up, a prefill and cut passes lie outside.
/// Empty unless the sequence repeats itself, and what repeats is more than the layers of one pass.
std::vector<std::int64_t> findPassBounds(const KernelSequence& sequence);

} // namespace npulens
