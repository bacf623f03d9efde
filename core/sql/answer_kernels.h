#pragma once

#include "core/sql/answer_table.h"

namespace npulens {

/// For a result with `duration_ns` but neither `kernel_id` nor `start_ns`: the number of the only kernel that has each
/// row's values, or noId. It compares the columns of `kernels` that the query `reads` and the result has by their name.
/// Empty for any other result, and for a very long one.
std::vector<std::int64_t> kernelsWithValuesOf(const AnswerCells& answer, const SqlTable& kernels,
                                              const std::function<bool(const QString& column)>& reads);

} // namespace npulens
