#pragma once

#include "core/io/read_context.h"
#include "core/model/memory_use.h"

namespace npulens {

/// A pickle from _dump_snapshot() of torch_npu or of PyTorch on a GPU. Throws Error.
MemoryUse readMemorySnapshot(const QString& path, ReadContext context);

} // namespace npulens
