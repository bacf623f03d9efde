#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// Sets Capture::engine for the captures of one folder that are of serving engines, each of which counts its ranks
/// from 0. Their names give the engine, or show several processes of one rank that started together.
void markEngines(const std::vector<Capture*>& siblings);
/// Where the engines of a run repeat each other's ranks, numbers the ranks through, engine after engine.
void numberEngines(Run& run);

} // namespace npulens
