#pragma once

#include "core/import/discover/capture.h"

namespace npulens {

/// SGLang merges the traces of its ranks into one, with a label such as "[TP01-PP00]" before each process id. This
/// makes a capture of each rank in such a trace, unless the rank's own trace is among `neighbours`.
std::vector<Capture> splitMergedTraces(std::vector<Capture> neighbours, const Progress& progress);

} // namespace npulens
