#pragma once

#include "core/import/discover/runs.h"

namespace npulens {

/// Sets Capture::engine for the captures in one folder that come from serving engines, each of which counts its ranks
/// from 0. Either their names give the engine, or they are several processes with the same rank that started together.
void markEngines(const std::vector<Capture*>& siblings);
/// If the engines of a run repeat each other's ranks, this renumbers the ranks consecutively, engine after engine.
void numberEngines(Run& run);

} // namespace npulens
