#pragma once

#include "core/render/render.h"

namespace npulens {

inline constexpr qsizetype largestPage = 5'000'000;

/// One self-contained page. It shows fewer rows until it is smaller than `largestPage`, and says so.
QByteArray renderHtml(const Result& result, const RenderOptions& options);

} // namespace npulens
