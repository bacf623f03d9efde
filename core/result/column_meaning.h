#pragma once

#include "core/result/table.h"

namespace npulens {

/// What a column holds, for its header's tooltip.
Text columnMeaning(const Column& column);

} // namespace npulens
