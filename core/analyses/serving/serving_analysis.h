#pragma once

#include "core/analyses/analysis.h"

namespace npulens {

Analysis servingAnalysis();

} // namespace npulens
