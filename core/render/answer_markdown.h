#pragma once

#include "core/render/path_mask.h"
#include "core/result/answer.h"

namespace npulens {

/// A few lines for a ticket or a chat: what "Copy summary" copies, and `info --summary` prints.
QString answerAsMarkdown(const Answer& answer, Language language, const PathMask& mask);

} // namespace npulens
