#pragma once

#include "core/io/read_context.h"
#include "core/model/kernel_table.h"

namespace npulens {

/// Finds the kernels that claim to outlast the later ones of their stream, and takes them out of all totals. Returns
/// whether there were any. Ascend's traces show logical streams, each of which may stand for several physical ones.
bool discardOverruns(KernelTable& kernels, bool streamsAreLogical, const QString& file, ReadContext context);

/// Completes KernelTable::hasSoundCounters from the ratios, and reports the kernels that fail.
void flagImpossibleCounters(KernelTable& kernels, const QString& file, ReadContext context);

} // namespace npulens
