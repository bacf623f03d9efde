#pragma once

#include "core/io/sink.h"
#include "core/result/result.h"

namespace npulens {

/// With sorted keys, and with those that every command has. A table is a list of records.
void renderJson(const Result& result, Language language, const Sink& sink);

} // namespace npulens
