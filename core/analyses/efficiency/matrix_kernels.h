#pragma once

#include "core/analyses/efficiency/rank_efficiency.h"
#include "core/result/picture.h"

namespace npulens {

/// The kernels with FLOPs, by type, shapes and dtypes, the costliest first.
struct MatrixKernels {
    Table table;
    std::shared_ptr<const Picture> roofline; ///< Null if none has both FLOPs and bytes.
};

MatrixKernels describeMatrixKernels(const Dataset& data, const Filter& scope, const std::vector<RankEfficiency>& ranks,
                                    std::size_t mostRows);

} // namespace npulens
